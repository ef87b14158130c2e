#include "profile/dump/json_values.h"

#include "common/cursor.h"
#include "common/memory.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

static void *allocate(size_t size)
{
    return memory_require(malloc(size));
}

__attribute__((constructor)) static void end_when_out_of_memory(void)
{
    json_set_alloc_funcs(allocate, free);
}

/* The length of the character at `bytes` by jansson's own judgement, or 0. */
static size_t character_length(const char *bytes)
{
    for (size_t length = 1; length <= 4 && bytes[length - 1]; length++) {
        json_t *character = json_stringn(bytes, length);
        if (character) {
            json_decref(character);
            return length;
        }
    }
    return 0;
}

json_t *json_from_bytes(const char *bytes)
{
    json_t *string = json_string(bytes);
    if (string)
        return string;
    char *repaired = memory_array(strlen(bytes), strlen(REPLACEMENT_CHARACTER));
    for (char *end = repaired; *bytes;) {
        size_t length = character_length(bytes);
        end = length > 0 ? mempcpy(end, bytes, length) : stpcpy(end, REPLACEMENT_CHARACTER);
        bytes += length > 0 ? length : 1;
    }
    string = json_string(repaired);
    free(repaired);
    return string;
}

json_t *json_from_double(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_from_amount(double value)
{
    return value > -0x1p53 && value < 0x1p53 && value == (double)(json_int_t)value
               ? json_integer((json_int_t)value)
               : json_from_double(value);
}

json_t *json_from_unsigned(unsigned long long value, bool exact)
{
    if (value <= LLONG_MAX)
        return json_integer((json_int_t)value);
    return exact ? json_sprintf("%llu", value) : json_real((double)value);
}

json_t *json_from_rangeset(const struct rangeset *set)
{
    char *text = memory_require(rangeset_to_string(set));
    json_t *string = json_string(text);
    free(text);
    return string;
}

json_t *json_from_time(time_t time)
{
    char text[sizeof "2000-01-01T00:00:00Z"] = "";
    struct tm utc;
    if (gmtime_r(&time, &utc))
        strftime(text, sizeof text, "%FT%TZ", &utc);
    return json_string(text);
}

json_t *json_from_strings(struct bytes strings)
{
    json_t *array = json_array();
    for (struct cursor cursor = cursor_over(strings); cursor_has_more(&cursor);)
        json_array_append_new(array, json_from_bytes(cursor_string(&cursor)));
    return array;
}

void json_set_text(json_t *object, const char *key, const char *bytes)
{
    json_object_set_new_nocheck(object, key, json_from_bytes(bytes));
}

const char *json_string_at(const json_t *object, const char *key)
{
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

json_int_t json_integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

double json_number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

bool json_is_true_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

double json_total(const json_t *value)
{
    double total = json_number_value(value);
    size_t index;
    const json_t *element;
    json_array_foreach(value, index, element)
        total += json_number_value(element);
    return total;
}

bool json_has_number(const json_t *value)
{
    size_t index;
    const json_t *element;
    json_array_foreach(value, index, element)
        if (json_is_number(element))
            return true;
    return json_is_number(value);
}

/* json_dumpf would lock the stream for each, which takes a fifth of its time. */
static int write_token(const char *token, size_t size, void *stream)
{
    return fwrite_unlocked(token, 1, size, stream) == size ? 0 : -1;
}

bool json_print(const json_t *root, FILE *stream)
{

    return json_dump_callback(root, write_token, stream, JSON_INDENT(2)) == 0 &&
           fputc('\n', stream) != EOF;
}

char *json_to_text(const json_t *root, size_t *size)
{
    char *text = NULL;
    FILE *stream = memory_require(open_memstream(&text, size));
    memory_check(json_print(root, stream) && fclose(stream) == 0);
    return text;
}
