#include "views/report/diff_digest.h"

#include "common/array.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/units.h"
#include "profile/dump/values.h"
#include "views/report/diff.h"
#include "views/report/digest.h"
#include "views/report/figures.h"
#include "views/report/settings.h"

#include <math.h>

enum {
    MOST_ROWS = 15
};

struct human human_change(double before, double after)
{
    struct human human = {""};
    if (before == 0 && after != 0)
        strcpy(human.text, "new");
    else if (before > 0 && after >= 10 * before)
        snprintf(human.text, sizeof human.text, "x%.20s", human_count(after / before).text);
    else if (before != after && fabs(after - before) < 0.001 * fabs(before))
        snprintf(human.text, sizeof human.text, "%+.1g%%", 100 * (after - before) / fabs(before));
    else if (before != after)
        snprintf(human.text, sizeof human.text, "%s%.20s", after > before ? "+" : "",
                 human_share(after - before, fabs(before)).text);
    return human;
}

static void add_compared(json_t *section, const char *label, const char *before, const char *after)
{
    SECTION_ADD_ROW(section, label, before, after, strcmp(before, after) == 0 ? "" : "changed");
}

static void add_efficiencies(json_t *section, const json_t *before, const json_t *after)
{
    static const struct {
        const char *key, *label;
    } rows[] = {{"parallel", "efficiency"},
                {"load_balance", "load balance"},
                {"communication", "communication"}};
    for (int i = 0; before && after && i < ARRAY_LENGTH(rows); i++)
        SECTION_ADD_ROW(section, rows[i].label,
                        human_share(json_number_at(before, rows[i].key), 1).text,
                        human_share(json_number_at(after, rows[i].key), 1).text, "");
}

static void add_job(const json_t *diff, json_t *digest)
{
    json_t *section = digest_add_section(digest, "Job", "lllr", "|before|after|");
    const json_t *a = json_object_get(diff, "before"), *b = json_object_get(diff, "after");
    add_compared(section, "command", words_for_command(json_object_get(a, "command")).text,
                 words_for_command(json_object_get(b, "command")).text);
    add_compared(section, "MPI", json_string_at(a, "mpi"), json_string_at(b, "mpi"));
    static const char *const keys[] = {"ranks", "hosts", "complete"};
    for (const char *const *key = keys; key < keys + ARRAY_LENGTH(keys); key++)
        add_compared(section, *key, words_for_value(json_object_get(a, *key)).text,
                     words_for_value(json_object_get(b, *key)).text);
    double before = json_number_at(a, "wall_seconds"), after = json_number_at(b, "wall_seconds");
    SECTION_ADD_ROW(section, "time", human_seconds(before).text, human_seconds(after).text,
                    human_change(before, after).text);
    add_efficiencies(section, json_object_get(a, "efficiency"), json_object_get(b, "efficiency"));
}

static void add_transports(const json_t *diff, json_t *digest)
{
    json_t *section = digest_add_section(digest, "Transports", "lll", "|before|after");
    size_t index;
    const json_t *change;
    json_array_foreach(json_object_get(diff, "transports"), index, change) {
        const char *what = json_string_at(change, "what"), *host = json_string_at(change, "host");
        const char *before = json_string_at(change, "before");
        const char *after = json_string_at(change, "after");
        const char *otherwise = *host ? "no exception" : "no map";
        SECTION_ADD_ROW(section,
                        *host                           ? host
                        : strcmp(what, "on_host") == 0  ? "on-host"
                        : strcmp(what, "off_host") == 0 ? "off-host"
                                                        : what,
                        *before ? before : otherwise, *after ? after : otherwise);
    }
}

static bool is_in_both(const json_t *change)
{
    return !json_is_null(json_object_get(change, "before")) &&
           !json_is_null(json_object_get(change, "after"));
}

static void add_cvars(const json_t *diff, const struct dump *before, const struct dump *after,
                      json_t *digest)
{
    json_t *section = digest_add_section(digest, "Cvars", "lll", "cvar|before|after");
    size_t index;
    const json_t *cvar;
    json_array_foreach(json_object_get(diff, "cvars"), index, cvar)
        if (is_in_both(cvar))
            SECTION_ADD_ROW(section, json_string_at(cvar, "name"),
                            setting_describe(before, json_object_get(cvar, "before")).text,
                            setting_describe(after, json_object_get(cvar, "after")).text);
}

static struct words name_pvar(const json_t *pvar)
{
    struct words words;
    struct text text = TEXT_IN(words.text);
    const char *name = json_string_at(pvar, "name");
    int element = (int)json_integer_at(pvar, "index");
    if (!json_object_get(pvar, "index"))
        text_append(&text, "%s", name);
    else if (strcmp(name, "message_sizes") == 0)
        text_append(&text, "%s[%d], from %s", name, element, figure_size_bound(element).text);
    else
        text_append(&text, "%s[%d]", name, element);
    phrase_mark_if_cut(&text);
    return words;
}

static void add_pvar(json_t *section, const json_t *pvar, bool is_among_sums)
{
    json_t *name = phrase("%s%s", name_pvar(pvar).text,
                          is_among_sums && !unit_accumulates(pvar) ? ", per rank" : "");
    double before = json_number_at(pvar, "before"), after = json_number_at(pvar, "after");
    SECTION_ADD_ROW(section, json_string_value(name), words_for_figure(pvar, before).text,
                    words_for_figure(pvar, after).text, human_change(before, after).text);
    json_decref(name);
}

static double distance_of(const json_t *pvar)
{
    return fabs(json_number_at(pvar, "after") - json_number_at(pvar, "before"));
}

static int order_by_distance(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
    if (distance_of(a) != distance_of(b))
        return distance_of(a) < distance_of(b) ? 1 : -1;
    return dump_order_variables(a, b);
}

/* Times go by their seconds, since the shortest change by the largest factors in any two runs. */
static void add_pvars(const json_t *diff, json_t *digest)
{
    bool are_sums = strcmp(json_string_at(diff, "basis"), "sum") == 0;
    const char *heads = "pvar|before|after|change";
    json_t *times = digest_add_section(
        digest, are_sums ? "Times, summed over the ranks" : "Times, per rank", "lrrr", heads);
    json_t *others = digest_add_section(
        digest, are_sums ? "Other pvars, summed over the ranks" : "Other pvars, per rank", "lrrr",
        heads);
    json_t *timers = json_array(), *pvar;
    size_t index;
    json_array_foreach(json_object_get(diff, "pvars"), index, pvar) {
        if (is_in_both(pvar) && strcmp(json_string_at(pvar, "unit"), "seconds") == 0)
            json_array_append(timers, pvar);
        else if (is_in_both(pvar))
            add_pvar(others, pvar, are_sums);
    }
    values_sort(timers, order_by_distance);
    json_array_foreach(timers, index, pvar)
        add_pvar(times, pvar, are_sums);
    json_decref(timers);
}

static void add_unmatched(const json_t *diff, json_t *digest)
{
    json_t *section =
        digest_add_section(digest, "Variables that only one run has", "lll", "variable|kind|only");
    size_t index;
    const json_t *variable;
    for (int is_cvar = 0; is_cvar <= 1; is_cvar++)
        json_array_foreach(json_object_get(diff, is_cvar ? "cvars" : "pvars"), index, variable)
            if (!is_in_both(variable))
                SECTION_ADD_ROW(section, name_pvar(variable).text, is_cvar ? "cvar" : "pvar",
                                json_is_null(json_object_get(variable, "after")) ? "before"
                                                                                 : "after");
}

static void cut_short(json_t *section)
{
    json_t *rows = json_object_get(section, "rows");
    size_t count = json_array_size(rows);
    if (count > MOST_ROWS)
        section_add_note(section, phrase("--all shows %zu more.", count - MOST_ROWS));
    for (; count > MOST_ROWS; count--)
        json_array_remove(rows, count - 1);
}

json_t *diff_digest(const json_t *diff, const struct dump *before, const struct dump *after,
                    bool shows_all)
{
    json_t *digest = digest_create(), *section;
    add_job(diff, digest);
    add_cvars(diff, before, after, digest);
    add_transports(diff, digest);
    for (const struct module_view *const *module = module_views; *module; module++)
        if ((*module)->add_to_diff)
            (*module)->add_to_diff(diff, digest);
    add_pvars(diff, digest);
    add_unmatched(diff, digest);
    size_t index;
    json_array_foreach(json_object_get(digest, "sections"), index, section) {
        section_explain_if_empty(section, "No change.");
        if (!shows_all && strcmp(json_string_at(section, "title"), "Cvars") != 0)
            cut_short(section);
    }
    return digest;
}
