/* The "sum", "min" and "max" of a pvar's numbers. Arrays are reduced element by element. A sum is
 * exact for as long as it is a 64-bit integer. Functions that return bool fail for lack of memory.
 */
#ifndef PVARIUM_PROFILE_DOCUMENT_STATISTICS_H
#define PVARIUM_PROFILE_DOCUMENT_STATISTICS_H

#include <jansson.h>
#include <stdbool.h>

/* Zeroed, it has seen no number. */
struct statistics {
    struct reduction {
        bool has_any;
        struct exact_number {
            bool is_integer;
            json_int_t integer;
            double real; /* also of an integer */
        } sum, min, max;
    } scalar, *elements;
    size_t length;
};

/* A value that so many ranks have. What is no number is passed over. */
bool statistics_add(struct statistics *statistics, const json_t *value, int ranks);

/* Those of other ranks, as statistics_put has written them. */
bool statistics_add_part(struct statistics *statistics, const json_t *part);

/* As json_put does. Each is null where no rank has a number. */
void statistics_put(json_t **pvar, const struct statistics *statistics);

void statistics_clear(struct statistics *statistics);

#endif
