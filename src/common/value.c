#include "common/value.h"

#include "common/array.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

bool value_is_blank(const char *text)
{
    return *skip_blanks(text) == '\0';
}

/* Not tolower: the application's locale may fold 'I' to something else than 'i'. */
static int fold_case(int letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool value_is_word(const char *text, const char *word)
{
    for (text = skip_blanks(text); *word; text++, word++)
        if (fold_case(*text) != fold_case(*word))
            return false;
    return value_is_blank(text);
}

bool value_parse_boolean(const char *text, bool *value)
{
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    for (int i = 0; i < ARRAY_LENGTH(words); i++) {
        if (value_is_word(text, words[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return false;
}

bool value_parse_signed(const char *text, long long *value)
{
    char *end;
    errno = 0;
    long long parsed = strtoll(text, &end, 10);
    if (errno != 0 || end == text || !value_is_blank(end))
        return false;
    *value = parsed;
    return true;
}

bool value_parse_unsigned(const char *text, unsigned long long *value)
{
    char *end;
    errno = 0;
    unsigned long long parsed = strtoull(text, &end, 10);
    if (errno != 0 || end == text || !value_is_blank(end) || strchr(text, '-'))
        return false;
    *value = parsed;
    return true;
}

bool value_parse_int(const char *text, int *value)
{
    long long wide;
    if (!value_parse_signed(text, &wide) || wide < INT_MIN || wide > INT_MAX)
        return false;
    *value = (int)wide;
    return true;
}

bool value_parse_sized(const char *text, bool is_signed, size_t size, uint64_t *bits)
{
    unsigned long long high = ULLONG_MAX >> (64 - 8 * size + is_signed), positive;
    long long negative;
    if (value_parse_unsigned(text, &positive) && positive <= high)
        *bits = positive;
    else if (is_signed && value_parse_signed(text, &negative) && negative <= 0 &&
             negative >= -(long long)high - 1)
        *bits = (uint64_t)negative;
    else
        return false;
    return true;
}

bool value_parse_double(const char *text, double *value)
{
    char *end;
    double parsed = strtod_l(text, &end, text_c_locale());
    if (end == text || !value_is_blank(end))
        return false;
    *value = parsed;
    return true;
}

void value_print_double(struct text *text, double value)
{
    text_append(text, "%.15g", value);
}
