#include "connmap/method.h"

#include "util/array.h"

#include <string.h>

const struct method method_self = {.name = "self", .kind = "self", .evidence = "inferred"};
const struct method method_unknown = {.name = "unknown", .kind = "unknown", .evidence = "none"};
const struct method method_unused = {.name = "n/a", .kind = "unknown", .evidence = "none"};

static bool is_same(const struct method *a, const struct method *b)
{
    return strcmp(a->name, b->name) == 0 && strcmp(a->kind, b->kind) == 0 &&
           strcmp(a->evidence, b->evidence) == 0;
}

static const char *store_string(char **cursor, const char *string)
{
    char *copy = *cursor;
    *cursor = stpcpy(copy, string) + 1;
    return copy;
}

const struct method *method_intern(struct method_table *table, struct method wanted)
{
    static const struct method *const fixed[] = {&method_self, &method_unknown, &method_unused};
    for (int i = 0; i < ARRAY_LENGTH(fixed); i++)
        if (is_same(fixed[i], &wanted))
            return fixed[i];
    for (const struct method *known = table->first; known; known = known->next)
        if (is_same(known, &wanted))
            return known;

    size_t string_bytes = strlen(wanted.name) + strlen(wanted.kind) + strlen(wanted.evidence) + 3;
    struct method *added = malloc(sizeof *added + string_bytes);
    if (!added)
        return NULL;
    char *strings = (char *)(added + 1);
    added->name = store_string(&strings, wanted.name);
    added->kind = store_string(&strings, wanted.kind);
    added->evidence = store_string(&strings, wanted.evidence);
    added->next = table->first;
    table->first = added;
    return added;
}

void method_table_clear(struct method_table *table)
{
    while (table->first) {
        struct method *method = table->first;
        table->first = method->next;
        free(method);
    }
}

void method_print_line_end(const struct method *method, struct text *text)
{
    text_append(text, "\t%s\t%s\t%s\n", method->name, method->kind, method->evidence);
}

const char *method_parse_line(char *line, struct method *method)
{
    const char *hosts = strsep(&line, "\t");
    method->name = strsep(&line, "\t");
    method->kind = strsep(&line, "\t");
    method->evidence = strsep(&line, "\t");
    return method->evidence ? hosts : NULL;
}
