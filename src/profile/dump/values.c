#include "profile/dump/values.h"

#include "common/memory.h"
#include "common/value.h"

bool values_equal(const json_t *a, const json_t *b)
{
    if (json_is_number(a) && json_is_number(b) && (json_is_real(a) || json_is_real(b)))
        return json_number_value(a) == json_number_value(b);
    if (!json_is_array(a) || !json_is_array(b))
        return a == b || json_equal(a, b);
    size_t index;
    const json_t *element;
    json_array_foreach(a, index, element)
        if (!values_equal(element, json_array_get(b, index)))
            return false;
    return json_array_size(a) == json_array_size(b);
}

static void print_real(double number, struct text *text)
{
    if (number > -0x1p63 && number < 0x1p63 && number == (double)(long long)number)
        text_append(text, "%lld", (long long)number);
    else
        value_print_double(text, number);
}

void values_print(const json_t *value, struct text *text)
{
    text_append(text, "%s", json_is_string(value) ? json_string_value(value) : "");
    if (json_is_boolean(value))
        text_append(text, "%s", json_is_true(value) ? "true" : "false");
    if (json_is_integer(value))
        text_append(text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_real(value))
        print_real(json_real_value(value), text);
    size_t index;
    const json_t *element;
    json_array_foreach(value, index, element) {
        text_append(text, "%s", index > 0 ? ", " : "");
        values_print(element, text);
    }
}

char *values_to_string(const json_t *value)
{
    struct text measured = {0};
    values_print(value, &measured);
    struct text text = {.data = memory_array(measured.length, 1), .size = measured.length + 1};
    values_print(value, &text);
    return text.data;
}

void values_sort(json_t *array, int (*order)(const void *, const void *))
{
    size_t count = json_array_size(array);
    json_t **sorted = memory_array(count, sizeof(json_t *));
    for (size_t i = 0; i < count; i++)
        sorted[i] = json_incref(json_array_get(array, i));
    qsort(sorted, count, sizeof(json_t *), order);
    for (size_t i = 0; i < count; i++)
        json_array_set_new(array, i, sorted[i]);
    free(sorted);
}
