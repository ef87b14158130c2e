#include "views/export/metrics.h"

#include "common/array.h"
#include "common/value.h"

#include <ctype.h>
#include <math.h>
#include <stdio_ext.h>

enum {
    LONGEST_VALUE = 256,
    NAME_SIZE = 320,
    NUMBER_SIZE = 32
};

struct family {
    char name[NAME_SIZE];
    FILE *stream;
    char *text;
    size_t size;
};

struct metrics {
    struct family **families;
    int count;
    json_t *index_by_key, *names;
    bool has_failed;
};

/* Of at most `most` bytes, and whole characters. */
static void append_escaped(struct text *text, const char *string, size_t most, bool is_quoted)
{
    size_t length = strnlen(string, most);
    while (length > 0 && ((unsigned char)string[length] & 0xc0) == 0x80)
        length--;
    char *plain = strndup(string, length);
    for (char *rest = plain, *line; (line = strsep(&rest, "\n"));) {
        text_disarm(line);
        for (size_t span; *line; line += span) {
            span = 1 + strcspn(line + 1, "\\\"");
            bool is_special = *line == '\\' || (is_quoted && *line == '"');
            text_append(text, "%s%.*s", is_special ? "\\" : "", (int)span, line);
        }
        text_append(text, "%s", rest ? "\\n" : "");
    }
    free(plain);
}

void labels_add(struct labels *labels, const char *name, const char *value)
{
    struct text text = {labels->text, sizeof labels->text, labels->length};
    text_append(&text, "%s%s=\"", text.length > 0 ? "," : "", name);
    append_escaped(&text, value, LONGEST_VALUE, true);
    text_append(&text, "\"");
    if (text_fits(&text))
        labels->length = text.length;
    labels->text[labels->length] = '\0';
}

void labels_add_number(struct labels *labels, const char *name, long long value)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", value);
    labels_add(labels, name, digits);
}

struct metrics *metrics_create(void)
{
    struct metrics *metrics = calloc(1, sizeof *metrics);
    if (metrics)
        *metrics = (struct metrics){.index_by_key = json_object(), .names = json_object()};
    return metrics;
}

void metrics_destroy(struct metrics *metrics)
{
    if (!metrics)
        return;
    for (int i = 0; i < metrics->count; i++) {
        fclose(metrics->families[i]->stream);
        free(metrics->families[i]->text);
        free(metrics->families[i]);
    }
    free(metrics->families);
    json_decref(metrics->index_by_key);
    json_decref(metrics->names);
    free(metrics);
}

struct family *metrics_find(const struct metrics *metrics, const char *key)
{
    const json_t *index = json_object_get(metrics->index_by_key, key);
    return index ? metrics->families[json_integer_value(index)] : NULL;
}

static void spell_name(struct family_form form, json_int_t number, char name[NAME_SIZE])
{
    struct text text = {.data = name, .size = NAME_SIZE};
    text_append(&text, "pvarium_%.256s", form.stem);
    if (number > 1)
        text_append(&text, "_%" JSON_INTEGER_FORMAT, number);
    text_append(&text, "%s", form.ending);
    for (char *letter = name; *letter; letter++)
        *letter = isascii(*letter) && isalnum(*letter) ? (char)tolower(*letter) : '_';
}

/* Each name in use holds the last number that a namesake was given. */
static void choose_name(const struct metrics *metrics, struct family_form form,
                        char name[NAME_SIZE])
{
    spell_name(form, 1, name);
    json_t *last = json_object_get(metrics->names, name);
    while (json_object_get(metrics->names, name)) {
        json_integer_set(last, json_integer_value(last) + 1);
        spell_name(form, json_integer_value(last), name);
    }
}

static struct family *open_family(const struct metrics *metrics, struct family_form form)
{
    struct family *family = calloc(1, sizeof *family);
    if (!family || !(family->stream = open_memstream(&family->text, &family->size))) {
        free(family);
        return NULL;
    }
    __fsetlocking(family->stream, FSETLOCKING_BYCALLER);
    choose_name(metrics, form, family->name);
    char help[4 * LONGEST_VALUE * 2 + 1];
    append_escaped(&TEXT_IN(help), value_is_blank(form.help) ? form.stem : form.help,
                   4 * (size_t)LONGEST_VALUE, false);
    fprintf(family->stream, "# HELP %s %s\n# TYPE %s %s\n", family->name, help, family->name,
            form.type);
    return family;
}

struct family *metrics_declare(struct metrics *metrics, const char *key, struct family_form form)
{
    struct family *known = metrics_find(metrics, key);
    if (known)
        return known;
    struct family **grown = array_grow(metrics->families, metrics->count, sizeof(struct family *));
    struct family *family = grown ? open_family(metrics, form) : NULL;
    if (grown)
        metrics->families = grown;
    if (family)
        grown[metrics->count++] = family;
    if (!family || json_object_set_new(metrics->names, family->name, json_integer(1)) != 0 ||
        json_object_set_new(metrics->index_by_key, key, json_integer(metrics->count - 1)) != 0)
        metrics->has_failed = true;
    return family;
}

/* A scrape is mostly small whole numbers, on which printf would spend half of its time. */
static char *append_number(char *end, double value)
{
    if (isinf(value))
        return stpcpy(end, value > 0 ? "+Inf" : "-Inf");
    if (!(value >= 0 && value < 0x1p63 && value == (double)(long long)value))
        return end + sprintf(end, "%.15g", value);
    char digits[NUMBER_SIZE], *first = digits + sizeof digits - 1;
    *first = '\0';
    for (long long rest = (long long)value; rest > 0 || !*first; rest /= 10)
        *--first = (char)('0' + rest % 10);
    return stpcpy(end, first);
}

void family_add(struct family *family, const char *suffix, const struct labels *labels,
                struct numbered_label extra, double value)
{
    if (!family)
        return;
    char line[NAME_SIZE + sizeof labels->text + 4 * (size_t)NUMBER_SIZE];
    char *end = stpcpy(stpcpy(line, family->name), suffix);
    *end++ = '{';
    end = mempcpy(end, labels->text, labels->length);
    if (extra.name) {
        end = stpcpy(stpcpy(stpcpy(end, labels->length > 0 ? "," : ""), extra.name), "=\"");
        end = stpcpy(append_number(end, extra.number), "\"");
    }
    end = append_number(stpcpy(end, "} "), value);
    *end++ = '\n';
    fwrite(line, 1, (size_t)(end - line), family->stream);
}

void metrics_add_gauge(struct metrics *metrics, const char *stem, const char *help,
                       const struct labels *labels, double value)
{
    struct family *family =
        metrics_declare(metrics, stem, (struct family_form){stem, "", "gauge", help});
    family_add(family, "", labels, (struct numbered_label){0}, value);
}

bool metrics_print(struct metrics *metrics, FILE *stream)
{
    bool is_whole = !metrics->has_failed;
    for (int i = 0; is_whole && i < metrics->count; i++) {
        const struct family *family = metrics->families[i];
        is_whole = fflush(family->stream) == 0 && !ferror(family->stream) &&
                   fwrite(family->text, 1, family->size, stream) == family->size;
    }
    return is_whole;
}
