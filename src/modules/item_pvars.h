/* The pvars over the items of the record's heap. Each is an array with an element for each item of
 * one kind, and beside them a string has a line of labels for each. The first handle on any of them
 * turns profiling on. */
#ifndef PVARIUM_MODULES_ITEM_PVARS_H
#define PVARIUM_MODULES_ITEM_PVARS_H

#include "common/text.h"
#include "include/pvarium.h"
#include "record/items.h"

enum usage_figure {
    USAGE_CALLS,
    USAGE_BYTES,
    USAGE_TIME,
    USAGE_LONGEST,
    USAGE_POLLING,
    USAGE_WAITING
};

/* The context of such a pvar. */
struct item_pvar {
    int length; /* 0 for as many as there can be usage items */
    void (*print)(struct items items, struct text *lines); /* for a string */

    int (*read)(const struct pvarium_query *query, uint64_t *nanoseconds);

    /* For a sum over usage items. */
    enum item_kind kind;
    enum usage_figure figure;
    void (*add)(const struct usage_walk *walk, uint64_t *values, const struct pvarium_query *query);
};

pvarium_length_function item_pvar_measure;
int item_pvar_read_text(const struct pvarium_query *query, char *value);
int item_pvar_read_sums(const struct pvarium_query *query, uint64_t *values);

/* For a timer, from its `read`. */
int item_pvar_read_seconds(const struct pvarium_query *query, double *seconds);

/* For an `add`: puts the figure of the walk's present step into one element. */
void item_pvar_add_at(uint32_t element, const struct usage_walk *walk, uint64_t *values,
                      const struct pvarium_query *query);

/* An `add` with an element for each usage item. */
void item_pvar_add_to_own(const struct usage_walk *walk, uint64_t *values,
                          const struct pvarium_query *query);

#define ITEM_PVAR(class, name, reader, unit, description, ...)                                     \
    PVARIUM_PVAR_CALLBACK(class, name, reader, item_pvar_measure,                                  \
                          (&(struct item_pvar){__VA_ARGS__}), unit, description)

#define ITEM_LINES(name, printer, description)                                                     \
    ITEM_PVAR(PVARIUM_GENERIC, name, item_pvar_read_text, NULL, description, .print = (printer))

#define ITEM_SUM(class, name, unit, description, of_kind, of_figure, adder)                        \
    ITEM_PVAR(class, name, item_pvar_read_sums, unit, description, .kind = (of_kind),              \
              .figure = (of_figure), .add = (adder))

/* `each` ends their descriptions. */
#define ITEM_SUMS(prefix, each, of_kind, adder)                                                    \
    ITEM_SUM(PVARIUM_COUNTER, prefix "_calls", "calls", "MPI calls " each, of_kind, USAGE_CALLS,   \
             adder),                                                                               \
        ITEM_SUM(PVARIUM_AGGREGATE, prefix "_bytes", "bytes", "Bytes of the MPI calls " each,      \
                 of_kind, USAGE_BYTES, adder),                                                     \
        ITEM_PVAR(PVARIUM_TIMER, prefix "_time", item_pvar_read_seconds, NULL,                     \
                  "Time in MPI calls " each, .read = item_pvar_read_sums, .kind = (of_kind),       \
                  .figure = USAGE_TIME, .add = (adder))

static inline bool item_pvar_is_one(const struct pvarium_row *row)
{
    return row->source.length == item_pvar_measure;
}

/* These add one label, without tabs or line ends. */
void item_print_text(struct items items, uint64_t text, struct text *line);
void item_print_frames(struct items items, uint32_t frame, struct text *line);
void item_print_comm(struct items items, uint32_t comm, struct text *line);
void item_print_region(struct items items, uint64_t region, struct text *line);

/* A line for each size of each usage item. */
void item_print_sizes(struct items items, enum item_kind kind, struct text *lines);

#define ITEM_SIZES_DESCRIPTION                                                                     \
    "One per line, with three tab-separated fields: the element, the size class as in "            \
    "message_sizes, and the calls."

#endif
