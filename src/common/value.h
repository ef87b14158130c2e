/* Values as users type them. Surrounding white space and letter case never matter. Each parser
 * returns whether the whole text was understood, and leaves `value` alone if not. */
#ifndef PVARIUM_COMMON_VALUE_H
#define PVARIUM_COMMON_VALUE_H

#include "common/text.h"

#include <stdint.h>

#define VALUE_BOOLEAN_WORDS "1/0, true/false, yes/no or on/off"

bool value_is_blank(const char *text);
bool value_is_word(const char *text, const char *word);
bool value_parse_boolean(const char *text, bool *value);
bool value_parse_int(const char *text, int *value);
bool value_parse_signed(const char *text, long long *value);
bool value_parse_unsigned(const char *text, unsigned long long *value);

/* One that fits an integer of `size` bytes. A negative one comes in two's complement. */
bool value_parse_sized(const char *text, bool is_signed, size_t size, uint64_t *bits);

/* Both use a decimal point, whatever the application's locale. */
bool value_parse_double(const char *text, double *value);
void value_print_double(struct text *text, double value);

#endif
