#include "common/json_values.h"

#include "common/hash.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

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
    char *repaired = string ? NULL : calloc(strlen(bytes) + 1, strlen(REPLACEMENT_CHARACTER));
    if (!repaired)
        return string;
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
    char *text = rangeset_to_string(set);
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

void json_drop(json_t **container)
{
    json_decref(*container);
    *container = NULL;
}

void json_put(json_t **object, const char *key, json_t *value)
{
    if (json_object_set_new(*object, key, value) != 0)
        json_drop(object);
}

void json_push(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0)
        json_drop(array);
}

void json_put_all(json_t **object, const json_t *members)
{
    const char *key;
    json_t *value;
    if (!members)
        json_drop(object);
    json_object_foreach((json_t *)members, key, value)
        json_put(object, key, json_incref(value));
}

json_t *json_shallow_copy(const json_t *object)
{
    json_t *copy = json_object();
    json_put_all(&copy, object);
    return copy;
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

uint64_t json_add_to_hash(uint64_t hash, const json_t *value)
{
    json_type type = json_typeof(value);
    hash = hash_add(hash, &type, sizeof type);
    if (type == JSON_STRING)
        return hash_add(hash, json_string_value(value), strlen(json_string_value(value)) + 1);
    if (type == JSON_INTEGER)
        return hash_add(hash, &(json_int_t){json_integer_value(value)}, sizeof(json_int_t));
    if (type == JSON_REAL)
        return hash_add(hash, &(double){json_number_value(value)}, sizeof(double));
    size_t index;
    const char *key;
    const json_t *part;
    json_array_foreach(value, index, part)
        hash = json_add_to_hash(hash, part);
    json_object_foreach((json_t *)value, key, part)
        hash = json_add_to_hash(hash_add(hash, key, strlen(key) + 1), part);
    return hash;
}

/* json_dumpf would lock the stream for each, which takes a fifth of its time. */
static int write_token(const char *token, size_t size, void *stream)
{
    return fwrite_unlocked(token, 1, size, stream) == size ? 0 : -1;
}

bool json_print(const json_t *root, enum json_layout layout, FILE *stream)
{
    size_t flags = JSON_ENCODE_ANY | (layout == LAYOUT_INDENTED ? JSON_INDENT(2) : JSON_COMPACT);
    return json_dump_callback(root, write_token, stream, flags) == 0 && fputc('\n', stream) != EOF;
}

char *json_to_text(const json_t *root, enum json_layout layout, size_t *size)
{
    /* Not json_dumps, whose memory comes from any allocator that the application gave jansson. */
    char *text = NULL;
    FILE *stream = open_memstream(&text, size);
    if (!stream)
        return NULL;
    bool written = json_print(root, layout, stream);
    if (fclose(stream) == 0 && written)
        return text;
    free(text);
    return NULL;
}
