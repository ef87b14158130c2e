/* JSON for C values that jansson would refuse. Each returns a new reference. */
#ifndef PVARIUM_COMMON_JSON_VALUES_H
#define PVARIUM_COMMON_JSON_VALUES_H

#include "common/rangeset.h"

#include <jansson.h>
#include <stdint.h>
#include <time.h>

/* Each byte that is not part of valid UTF-8 becomes U+FFFD. */
json_t *json_from_bytes(const char *bytes);

/* NaN and the infinities become null. */
json_t *json_from_double(double value);

/* The same, but without a point where that is exact. */
json_t *json_from_amount(double value);

/* From 2^63 on: the decimal string if `exact`, and else the nearest double. */
json_t *json_from_unsigned(unsigned long long value, bool exact);

json_t *json_from_rangeset(const struct rangeset *set);

/* In UTC, to the second. */
json_t *json_from_time(time_t time);

/* Adds to an object under construction, and takes `value` over. If memory has run out, now or
 * before, the object is freed and NULL: one check at the end covers every step. */
void json_put(json_t **object, const char *key, json_t *value);
void json_push(json_t **array, json_t *value);
void json_put_all(json_t **object, const json_t *members); /* which it only borrows */
void json_drop(json_t **container);

/* Of an object. Unlike json_copy, it is whole or NULL. */
json_t *json_shallow_copy(const json_t *object);

/* The member's string, or "" if it is missing or no string. Borrowed. */
const char *json_string_at(const json_t *object, const char *key);

/* Likewise, or 0. */
json_int_t json_integer_at(const json_t *object, const char *key);
double json_number_at(const json_t *object, const char *key);
bool json_is_true_at(const json_t *object, const char *key);

/* The number, or the sum of an array's. */
double json_total(const json_t *value);

/* Whether it is a number, or an array that holds one. */
bool json_has_number(const json_t *value);

/* As hash_add. Equal values agree, if their objects have the keys in the same order. */
uint64_t json_add_to_hash(uint64_t hash, const json_t *value);

enum json_layout {
    LAYOUT_COMPACT,
    LAYOUT_INDENTED
};

/* With a newline at the end. Returns whether it was written. */
bool json_print(const json_t *root, enum json_layout layout, FILE *stream);

/* Text that ends in a newline, for the caller to free. NULL when out of memory or given NULL. */
char *json_to_text(const json_t *root, enum json_layout layout, size_t *size);

#endif
