#include "record/reading.h"

#include "common/bits.h"

#include <math.h>

void reading_put_absent(struct buffer *buffer)
{
    buffer_put_number(buffer, FORM_ABSENT);
}

void reading_put_text(struct buffer *buffer, enum form form, const char *text)
{
    buffer_put_number(buffer, form);
    buffer_put_string(buffer, text);
}

void reading_put_head(struct buffer *buffer, enum form form, int count)
{
    buffer_put_number(buffer, form);
    buffer_put_int(buffer, count);
}

void reading_put_element(struct buffer *buffer, uint64_t bits)
{
    buffer_put_number(buffer, bits);
}

void reading_put_bits(struct buffer *buffer, enum form form, uint64_t bits)
{
    reading_put_head(buffer, form, 1);
    reading_put_element(buffer, bits);
}

void reading_put_double(struct buffer *buffer, double number)
{
    reading_put_bits(buffer, FORM_DOUBLE, bits_of(number));
}

struct reading reading_take(struct cursor *cursor)
{
    struct bytes start = cursor->rest;
    struct reading reading = {.form = (enum form)cursor_below(cursor, FORMS), .text = ""};
    if (reading.form == FORM_ERROR || reading.form == FORM_STRING)
        reading.text = cursor_string(cursor);
    else if (reading.form != FORM_ABSENT)
        reading.count = cursor_count(cursor);
    reading.elements = *cursor;
    for (int i = 0; i < reading.count; i++)
        cursor_number(cursor);
    if (cursor->has_failed)
        return (struct reading){.text = ""};
    reading.encoded = (struct bytes){start.data, start.size - cursor->rest.size};
    return reading;
}

uint64_t reading_next_bits(struct reading *reading)
{
    return cursor_number(&reading->elements);
}

struct number reading_next_number(struct reading *reading)
{
    uint64_t bits = reading_next_bits(reading);
    if (reading->form == FORM_SIGNED || (reading->form == FORM_UNSIGNED && bits <= INT64_MAX))
        return (struct number){true, (int64_t)bits, (double)(int64_t)bits};
    if (reading->form == FORM_UNSIGNED)
        return (struct number){.real = (double)bits};
    return (struct number){
        .real = reading->form == FORM_DOUBLE && isfinite(double_of(bits)) ? double_of(bits) : NAN};
}

double reading_total(struct reading reading)
{
    double total = 0;
    bool has_number = false;
    for (int i = 0; i < reading.count; i++) {
        double element = reading_next_number(&reading).real;
        has_number |= !isnan(element);
        total += isnan(element) ? 0 : element;
    }
    return has_number ? total : NAN;
}
