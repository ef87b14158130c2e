#include "profile/document/communicators_section.h"

#include "common/json_values.h"

#include <stdlib.h>

enum {
    MOST_KINDS = 1024,
    MOST_BYTES = 8 << 20
};

json_t *communicators_of_rank(char *comm_list, bool is_complete)
{
    json_t *kinds = json_object();
    for (char *rest = comm_list, *line; (line = strsep(&rest, "\n")) && *line;) {
        json_int_t count = strtoll(strsep(&line, "\t"), NULL, 10);
        json_t *kind = json_from_bytes(line ? line : "");
        /* Names that differ only in bytes that are not UTF-8 fall together here. */
        count += json_integer_at(kinds, json_string_value(kind));
        json_put(&kinds, json_string_value(kind), json_integer(count));
        json_decref(kind);
    }
    return json_pack("{s:o, s:b}", "kinds", kinds, "complete", comm_list && is_complete);
}

/* Ranks that share a communicator all report it, so counts do not add up. */
int communicators_merge(json_t *communicators, const json_t *later)
{
    json_t *kinds = json_object_get(communicators, "kinds"), *count;
    bool is_complete = json_is_true_at(later, "complete");
    const char *kind;
    size_t bytes = 0;
    json_object_foreach(kinds, kind, count)
        bytes += strlen(kind);
    json_object_foreach(json_object_get(later, "kinds"), kind, count) {
        const json_t *known = json_object_get(kinds, kind);
        bytes += known ? 0 : strlen(kind);
        if (!known && (json_object_size(kinds) >= MOST_KINDS || bytes > MOST_BYTES))
            is_complete = false;
        else if (json_integer_value(count) > json_integer_value(known) &&
                 json_object_set(kinds, kind, count) != 0)
            return -1;
    }
    return is_complete ? 0 : json_object_set_new(communicators, "complete", json_false());
}

static json_t *describe(const char *kind, json_t *count)
{
    enum {
        SIDES,
        SIZE,
        OUTSIDE,
        FORM,
        MEMBERS,
        NAME,
        FIELDS
    };
    char *copy = strdup(kind), *rest = copy;
    const char *fields[FIELDS];
    for (int i = 0; i < FIELDS; i++)
        fields[i] = rest ? strsep(&rest, "\t") : "";
    json_t *description =
        copy ? json_pack("{s:s, s:I, s:s, s:s, s:I, s:b, s:O}", "name", fields[NAME], "size",
                         strtoll(fields[SIZE], NULL, 10), "form", fields[FORM], "members",
                         fields[MEMBERS], "outside", strtoll(fields[OUTSIDE], NULL, 10), "inter",
                         strcmp(fields[SIDES], "inter") == 0, "count", count)
             : NULL;
    free(copy);
    return description;
}

void communicators_section_put(json_t **dump, const json_t *communicators)
{
    json_t *list = json_array(), *count;
    const char *kind;
    json_object_foreach(json_object_get(communicators, "kinds"), kind, count)
        json_push(&list, describe(kind, count));
    json_put(dump, "communicators", list);
    json_put(dump, "communicators_complete",
             json_boolean(json_is_true_at(communicators, "complete")));
}
