#include "views/report/phrases.h"

#include "profile/dump/json_values.h"
#include "profile/dump/units.h"
#include "profile/dump/values.h"

#include <stdio.h>

void phrase_mark_if_cut(const struct text *text)
{
    if (text_fits(text))
        return;
    char *end = text->data + text->size - sizeof "...";
    while (((unsigned char)*end & 0xc0) == 0x80 && end > text->data)
        end--;
    memcpy(end, "...", sizeof "...");
}

json_t *phrase_from(const struct text *text)
{
    phrase_mark_if_cut(text);
    return json_from_bytes(text->length > 0 ? text->data : "");
}

json_t *phrase(const char *format, ...)
{
    char buffer[PHRASE_SIZE];
    struct text text = TEXT_IN(buffer);
    va_list arguments;
    va_start(arguments, format);
    text_append_va(&text, format, arguments);
    va_end(arguments);
    return phrase_from(&text);
}

struct words words_for_ranks(const struct rangeset *ranks)
{
    enum {
        MOST_RANGES = 16
    };
    struct words words;
    struct text text = TEXT_IN(words.text);
    struct rangeset shown = *ranks;
    shown.count = shown.count < MOST_RANGES ? shown.count : MOST_RANGES;
    int size = rangeset_size(ranks);
    text_append(&text, "%s", size == 0 ? "no rank" : size == 1 ? "rank " : "ranks ");
    rangeset_print(&shown, &text);
    if (shown.count < ranks->count)
        text_append(&text, " and %d more", size - rangeset_size(&shown));
    return words;
}

struct words words_for_value(const json_t *value)
{
    struct words words;
    struct text text = TEXT_IN(words.text);
    values_print(value, &text);
    if (text.length == 0)
        text_append(&text, "%s", json_is_string(value) ? "\"\"" : "(none)");
    phrase_mark_if_cut(&text);
    return words;
}

struct words words_for_figure(const json_t *pvar, double figure)
{
    struct unit unit = unit_of(pvar);
    double base = unit_to_base(unit, figure);
    struct human human = unit.dimension == DIMENSION_SECONDS ? human_seconds(base)
                         : unit.dimension == DIMENSION_BYTES ? human_bytes(base)
                         : unit.dimension == DIMENSION_RATIO ? human_share(base, 1)
                                                             : human_count(base);
    struct words words;
    snprintf(words.text, sizeof words.text, "%s", human.text);
    return words;
}

struct words words_for_command(const json_t *command)
{
    struct words words = {""};
    struct text text = TEXT_IN(words.text);
    size_t index;
    const json_t *argument;
    json_array_foreach(command, index, argument) {
        const char *word = json_string_value(argument);
        const char *quote = !*word || strchr(word, ' ') ? "'" : "";
        text_append(&text, "%s%s%s%s", index > 0 ? " " : "", quote, word, quote);
    }
    phrase_mark_if_cut(&text);
    return words;
}

struct human human_rank(int rank)
{
    struct human human = {"-"};
    if (rank >= 0)
        snprintf(human.text, sizeof human.text, "%d", rank);
    return human;
}

struct human human_share(double part, double whole)
{
    struct human human = {"-"};
    double percent = whole > 0 ? 100 * part / whole : 0;
    if (whole > 0)
        snprintf(human.text, sizeof human.text,
                 percent > -1e6 && percent < 1e6 ? "%.1f%%" : "%.3g%%", percent);
    return human;
}
