#include "views/report/digest.h"

#include "profile/dump/json_values.h"

#include <limits.h>

json_t *digest_create(void)
{
    return json_pack("{s:[],s:[]}", "findings", "sections");
}

size_t digest_most_rows(const json_t *digest, size_t usual)
{
    return json_is_true_at(digest, "all") ? INT_MAX : usual;
}

static json_t *append_at(json_t *object, const char *key, json_t *item)
{
    json_array_append_new(json_object_get(object, key), item);
    return item;
}

json_t *digest_add_finding(json_t *digest, const char *id, json_t *title, json_t *advice)
{
    return append_at(digest, "findings",
                     json_pack("{s:s,s:o,s:f,s:s,s:[],s:o}", "id", id, "title", title, "seconds",
                               0.0, "ranks", "", "evidence", "advice", advice));
}

json_t *digest_add_section(json_t *digest, const char *title, const char *align, const char *heads)
{
    json_t *section = json_pack("{s:s,s:s,s:[],s:[],s:[]}", "title", title, "align", align, "heads",
                                "rows", "notes");
    for (const char *head = heads; head;) {
        size_t length = strcspn(head, "|");
        append_at(section, "heads", json_stringn(head, length));
        head = head[length] ? head + length + 1 : NULL;
    }
    return append_at(digest, "sections", section);
}

void finding_add_evidence(json_t *finding, json_t *line)
{
    append_at(finding, "evidence", line);
}

void finding_set_ranks(json_t *finding, const struct rangeset *ranks)
{
    json_object_set_new(finding, "ranks", json_from_rangeset(ranks));
}

void section_add_cells(json_t *section, const char *const *cells)
{
    json_t *row = append_at(section, "rows", json_array());
    for (size_t i = 0, columns = strlen(json_string_at(section, "align")); i < columns; i++)
        json_array_append_new(row, phrase("%s", cells[i]));
}

void section_add_note(json_t *section, json_t *line)
{
    append_at(section, "notes", line);
}

void section_explain_if_empty(json_t *section, const char *reason)
{
    if (json_array_size(json_object_get(section, "rows")) == 0)
        section_add_note(section, json_string(reason));
}
