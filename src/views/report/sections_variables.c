#include "common/memory.h"
#include "mpit/registry/origins.h"
#include "profile/dump/json_values.h"
#include "views/report/figures.h"
#include "views/report/sections.h"
#include "views/report/settings.h"

static bool is_of_library(const json_t *variable)
{
    const char *provider = json_string_at(variable, "provider");
    return *provider && !provider_is_own(provider) && !provider_is_pmpi(provider);
}

void section_of_libraries(const struct dump *dump, json_t *digest)
{
    json_t *section =
        digest_add_section(digest, "Libraries' variables", "lll", "library|variable|value");
    size_t index;
    const json_t *variable;
    json_array_foreach(dump->pvars, index, variable)
        if (is_of_library(variable))
            SECTION_ADD_ROW(section, json_string_at(variable, "provider"),
                            json_string_at(variable, "name"), figure_describe(dump, variable).text);
    json_array_foreach(dump->cvars, index, variable)
        if (is_of_library(variable))
            SECTION_ADD_ROW(section, json_string_at(variable, "provider"),
                            json_string_at(variable, "name"),
                            setting_describe(dump, variable).text);
}

/* The lines of the pvar cvars_set on all ranks, as the keys of an object. */
static json_t *collect_origins(const struct dump *dump)
{
    json_t *origins = json_object();
    const json_t *pvar = dump_own_pvar(dump, "cvars_set"), *lines, *previous = NULL;
    for (size_t index = 0; (lines = dump_pvar_value_at(pvar, index)); index++) {
        if (!json_is_string(lines) || json_equal(lines, previous))
            continue;
        previous = lines;
        char *copy = memory_require(strdup(json_string_value(lines)));
        for (char *rest = copy; rest;)
            json_object_set_new(origins, strsep(&rest, "\n"), json_true());
        free(copy);
    }
    return origins;
}

static bool has_origin(const json_t *origins, const char *name, const char *origin)
{
    json_t *key = json_sprintf("%s\t%s", name, origin);
    bool has = json_object_get(origins, json_string_value(key)) != NULL;
    json_decref(key);
    return has;
}

static void add_live_change(const struct dump *dump, const json_t *change, json_t *section)
{
    struct rangeset ranks = dump_ranks_at(dump, change, "ranks");
    bool is_on_all = rangeset_size(&ranks) == dump->ranks;
    json_t *how = phrase("pvarium set after %s%s%s, from %s",
                         human_seconds(json_number_at(change, "seconds")).text,
                         is_on_all ? "" : " on ", is_on_all ? "" : words_for_ranks(&ranks).text,
                         words_for_value(json_object_get(change, "previous")).text);
    SECTION_ADD_ROW(section, json_string_at(change, "name"),
                    words_for_value(json_object_get(change, "value")).text, json_string_value(how));
    json_decref(how);
    rangeset_clear(&ranks);
}

void section_of_changed_cvars(const struct dump *dump, json_t *digest)
{
    json_t *section = digest_add_section(digest, "Changed cvars", "lll", "cvar|value|set by");
    json_t *origins = collect_origins(dump), *first_changes = json_object(), *change;
    const json_t *changes = json_object_get(dump->root, "changes"), *cvar;
    size_t index;
    json_array_foreach(changes, index, change)
        if (!json_object_get(first_changes, json_string_at(change, "name")))
            json_object_set(first_changes, json_string_at(change, "name"), change);

    json_array_foreach(dump->cvars, index, cvar) {
        const char *name = json_string_at(cvar, "name");
        /* pvarium run always sets it. */
        if (strcmp(name, "PVARIUM_LIVE") == 0 && json_is_true_at(cvar, "value"))
            continue;
        const json_t *first = json_object_get(first_changes, name);
        bool is_written = !first && has_origin(origins, name, ORIGIN_WRITE);
        if ((!is_written && !has_origin(origins, name, ORIGIN_ENVIRONMENT)) ||
            setting_is_incidental(dump, name))
            continue;
        SECTION_ADD_ROW(section, name,
                        first ? words_for_value(json_object_get(first, "previous")).text
                              : setting_describe(dump, cvar).text,
                        is_written ? "the program" : "the environment");
    }
    json_array_foreach(changes, index, change)
        add_live_change(dump, change, section);
    json_decref(origins);
    json_decref(first_changes);
}
