/* What reading a variable has given: its value with its type, or the reason why there is none.
 * Encoded, equal readings have equal bytes. */
#ifndef PVARIUM_RECORD_READING_H
#define PVARIUM_RECORD_READING_H

#include "common/cursor.h"

#include <stdbool.h>
#include <stdint.h>

enum form {
    FORM_ABSENT, /* the variable is not there any more */
    FORM_ERROR,
    FORM_STRING,
    FORM_BOOLEAN,
    FORM_SIGNED,
    FORM_UNSIGNED,
    FORM_DOUBLE,
    FORMS
};

struct reading {
    struct bytes encoded;
    enum form form;
    const char *text; /* of an error or a string */
    int count;        /* of the other forms. Unless it is 1, they are an array. */
    struct cursor elements;
};

struct number {
    bool is_integer; /* that fits `integer` */
    int64_t integer;
    double real; /* also of an integer. NaN for what is no finite number. */
};

void reading_put_absent(struct buffer *buffer);
void reading_put_text(struct buffer *buffer, enum form form, const char *text);

/* The 64 bits of each of `count` elements must follow. */
void reading_put_head(struct buffer *buffer, enum form form, int count);
void reading_put_element(struct buffer *buffer, uint64_t bits);

/* One number. */
void reading_put_bits(struct buffer *buffer, enum form form, uint64_t bits);
void reading_put_double(struct buffer *buffer, double number);

struct reading reading_take(struct cursor *cursor);

static inline struct reading reading_of(struct bytes encoded)
{
    return reading_take(&(struct cursor){.rest = encoded});
}

/* Each steps to the next element. */
uint64_t reading_next_bits(struct reading *reading);
struct number reading_next_number(struct reading *reading);

/* The sum of its elements, or NaN if none is a number. */
double reading_total(struct reading reading);

#endif
