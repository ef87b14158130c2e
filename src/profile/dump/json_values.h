/* JSON for C values that jansson would refuse. Each returns a new reference. Only pvarium's own
 * programs use JSON, and they end if jansson runs out of memory, so no caller checks for that. */
#ifndef PVARIUM_PROFILE_DUMP_JSON_VALUES_H
#define PVARIUM_PROFILE_DUMP_JSON_VALUES_H

#include "common/buffer.h"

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

/* An array of the strings that follow each other there. */
json_t *json_from_strings(struct bytes strings);

/* Sets a member to json_from_bytes. */
void json_set_text(json_t *object, const char *key, const char *bytes);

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

/* Indented, with a newline at the end. The first returns whether it was written, and the second
 * gives text for the caller to free. */
bool json_print(const json_t *root, FILE *stream);
char *json_to_text(const json_t *root, size_t *size);

#endif
