#include "views/report/settings.h"

#include "mpi/quirks.h"
#include "profile/dump/json_values.h"
#include "profile/dump/values.h"

bool setting_is_incidental(const struct dump *dump, const char *name)
{
    struct pmpi_quirks quirks = pmpi_quirks_of(json_string_at(dump->job, "mpi"));
    return pmpi_quirks_is_launchers(&quirks, name) ||
           (quirks.dangling_cvar && strcmp(name, quirks.dangling_cvar) == 0) ||
           text_has_item("PVARIUM_OUTPUT,PVARIUM_LIVE_DIR", name);
}

bool setting_differs(const json_t *cvar)
{
    size_t index;
    const json_t *group, *first = NULL;
    json_array_foreach(json_object_get(cvar, "differs"), index, group) {
        const json_t *value = json_object_get(group, "value");
        if (json_is_null(value))
            continue;
        if (first && !values_equal(first, value))
            return true;
        first = value;
    }
    return false;
}

struct words setting_describe(const struct dump *dump, const json_t *cvar)
{
    enum {
        MOST_VALUES = 3
    };
    if (!setting_differs(cvar))
        return words_for_value(json_object_get(cvar, "value"));
    struct words words;
    struct text text = TEXT_IN(words.text);
    const json_t *groups = json_object_get(cvar, "differs");
    size_t count = json_array_size(groups);
    for (size_t i = 0; i < count && i < MOST_VALUES; i++) {
        const json_t *group = json_array_get(groups, i);
        struct rangeset ranks = dump_ranks_at(dump, group, "ranks");
        char brief[RANGESET_BRIEF_SIZE];
        rangeset_print_briefly(&ranks, brief);
        text_append(&text, "%s%s on rank%s %s", i > 0 ? "; " : "",
                    words_for_value(json_object_get(group, "value")).text,
                    text_plural((size_t)rangeset_size(&ranks)), brief);
        if (json_number_at(group, "count") > rangeset_size(&ranks))
            text_append(&text, " (%.0f in all)", json_number_at(group, "count"));
        rangeset_clear(&ranks);
    }
    if (count > MOST_VALUES && dump_is_condensed(dump))
        text_append(&text, "; and more");
    else if (count > MOST_VALUES)
        text_append(&text, "; and %zu more", count - MOST_VALUES);
    phrase_mark_if_cut(&text);
    return words;
}
