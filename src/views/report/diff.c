#include "views/report/diff.h"

#include "common/memory.h"
#include "profile/connmap/majority.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/values.h"
#include "profile/holders.h"
#include "views/report/settings.h"
#include "views/report/time_split.h"

#include <sys/param.h>

bool diff_walk_next(struct diff_walk *walk, const json_t *befores, const json_t *afters)
{
    const json_t *before = json_array_get(befores, walk->next_before);
    const json_t *after = json_array_get(afters, walk->next_after);
    int order = before && after ? dump_order_variables(before, after) : 0;
    walk->before = order <= 0 ? before : NULL;
    walk->after = order >= 0 ? after : NULL;
    walk->next_before += walk->before != NULL;
    walk->next_after += walk->after != NULL;
    return before || after;
}

static json_t *describe_run(const struct dump *dump)
{
    json_t *command = json_object_get(dump->job, "command");
    json_t *run = json_pack(
        "{s:o,s:s,s:i,s:i,s:f,s:b}", "command", command ? json_incref(command) : json_array(),
        "mpi", json_string_at(dump->job, "mpi"), "ranks", dump->ranks, "hosts",
        dump->map.host_count, "wall_seconds", json_number_at(dump->job, "wall_seconds"), "complete",
        dump_is_complete(dump));
    struct time_split split = time_split_of(dump);
    time_split_set_efficiency(&split, run);
    return run;
}

/* NULL if the host does as the majority. */
static json_t *describe_exceptions(const struct connmap *map, int host)
{
    char buffer[PHRASE_SIZE];
    struct text text = TEXT_IN(buffer);
    for (int i = 0; i < map->rows[host].link_count; i++) {
        const struct connmap_link *link = &map->rows[host].links[i];
        bool is_within;
        size_t others;
        memory_check(majority_count_exceptions(map, host, link, &is_within, &others));
        if (is_within)
            text_append(&text, "%s%s within itself", text.length ? ", " : "", link->method->name);
        if (others > 0)
            text_append(&text, "%s%s to %zu host%s", text.length ? ", " : "", link->method->name,
                        others, text_plural(others));
    }
    return text.length > 0 ? phrase_from(&text) : NULL;
}

/* By the hosts' names, since their numbers may differ between runs. */
static json_t *list_exceptions(const struct connmap *map)
{
    json_t *by_name = json_object();
    for (int host = 0; host < map->host_count; host++) {
        json_t *exceptions = describe_exceptions(map, host);
        if (exceptions)
            json_object_set_new(by_name, map->rows[host].name, exceptions);
    }
    return by_name;
}

static void add_if_changed(json_t *changes, const char *what, const char *host, const char *before,
                           const char *after)
{
    if (before && after ? strcmp(before, after) != 0 : before != after)
        json_array_append_new(changes, json_pack("{s:s,s:s*,s:s?,s:s?}", "what", what, "host", host,
                                                 "before", before, "after", after));
}

static const char *name_of(const struct method *method)
{
    return method ? method->name : NULL;
}

static json_t *compare_transports(const struct connmap *before, const struct connmap *after)
{
    json_t *changes = json_array(), *words;
    add_if_changed(changes, "layer", NULL, before->layer, after->layer);
    add_if_changed(changes, "on_host", NULL, name_of(before->on_host), name_of(after->on_host));
    add_if_changed(changes, "off_host", NULL, name_of(before->off_host), name_of(after->off_host));
    json_t *earlier = list_exceptions(before), *later = list_exceptions(after);
    const char *host;
    json_object_foreach(later, host, words)
        add_if_changed(changes, "exception", host,
                       json_string_value(json_object_get(earlier, host)), json_string_value(words));
    json_object_foreach(earlier, host, words)
        if (!json_object_get(later, host))
            add_if_changed(changes, "exception", host, json_string_value(words), NULL);
    json_decref(earlier);
    json_decref(later);
    return changes;
}

static void note_value(json_t *by_text, const json_t *holder, json_t *ranks)
{
    char *text = values_to_string(json_object_get(holder, "value"));
    json_object_set_new(by_text, text, ranks);
    free(text);
}

/* How far the ranks that hold a value can be compared. */
enum closeness {
    NOT_AT_ALL,
    IN_BRIEF, /* as far as a condensed dump lists and counts them */
    WHOLLY
};

static json_t *holders_of(const struct dump *dump, const json_t *group, enum closeness closeness)
{
    if (closeness != IN_BRIEF)
        return json_string(closeness == WHOLLY ? json_string_at(group, "ranks") : "");
    struct rangeset ranks = dump_ranks_at(dump, group, "ranks");
    double count = MAX(json_number_at(group, "count"), rangeset_size(&ranks));
    const struct rangeset first = {ranks.ranges, MIN(ranks.count, HOLDERS_MOST_RANGES)};
    json_t *brief = json_pack("[o, f]", json_from_rangeset(&first), MIN(count, dump->ranks));
    rangeset_clear(&ranks);
    return brief;
}

/* Its values as keys, with their ranks. */
static json_t *values_of(const struct dump *dump, const json_t *cvar, enum closeness closeness)
{
    json_t *by_text = json_object();
    size_t index;
    const json_t *group;
    if (!setting_differs(cvar))
        note_value(by_text, cvar, json_null());
    else
        json_array_foreach(json_object_get(cvar, "differs"), index, group)
            note_value(by_text, group, holders_of(dump, group, closeness));
    return by_text;
}

static bool are_set_alike(const struct dump *before, const struct dump *after,
                          const struct diff_walk *cvars)
{
    enum closeness closeness = before->ranks != after->ranks                           ? NOT_AT_ALL
                               : dump_is_condensed(before) || dump_is_condensed(after) ? IN_BRIEF
                                                                                       : WHOLLY;
    json_t *earlier = values_of(before, cvars->before, closeness);
    json_t *later = values_of(after, cvars->after, closeness);
    bool are_alike = json_equal(earlier, later);
    json_decref(earlier);
    json_decref(later);
    return are_alike;
}

static json_t *side_of(const json_t *cvar)
{
    if (!cvar)
        return json_null();
    return json_pack("{s:O,s:O*}", "value", json_object_get(cvar, "value"), "differs",
                     setting_differs(cvar) ? json_object_get(cvar, "differs") : NULL);
}

static json_t *compare_cvars(const struct dump *before, const struct dump *after)
{
    json_t *changes = json_array();
    for (struct diff_walk walk = {0}; diff_walk_next(&walk, before->cvars, after->cvars);) {
        const char *name = json_string_at(walk.after ? walk.after : walk.before, "name");
        if (setting_is_incidental(before, name) || setting_is_incidental(after, name) ||
            (walk.before && walk.after && are_set_alike(before, after, &walk)))
            continue;
        json_array_append_new(changes,
                              json_pack("{s:s,s:o,s:o}", "name", name, "before",
                                        side_of(walk.before), "after", side_of(walk.after)));
    }
    return changes;
}

static json_t *changed_pvars(const struct dump *before, const struct dump *after)
{
    json_t *all = diff_compare_pvars(before, after), *changed = json_array(), *pvar;
    size_t index;
    json_array_foreach(all, index, pvar)
        if (!json_equal(json_object_get(pvar, "before"), json_object_get(pvar, "after")))
            json_array_append(changed, pvar);
    json_decref(all);
    return changed;
}

json_t *diff_of(const struct dump *before, const struct dump *after)
{
    json_t *diff = json_pack(
        "{s:s,s:o,s:o,s:o,s:o,s:s,s:o}", "schema", "pvarium-diff/1", "before", describe_run(before),
        "after", describe_run(after), "transports", compare_transports(&before->map, &after->map),
        "cvars", compare_cvars(before, after), "basis",
        diff_takes_sums(before, after) ? "sum" : "mean", "pvars", changed_pvars(before, after));
    for (const struct module_view *const *module = module_views; *module; module++)
        if ((*module)->compare)
            (*module)->compare(before, after, diff);
    return diff;
}
