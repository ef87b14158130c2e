#include "common/array.h"
#include "common/json_values.h"
#include "common/memory.h"
#include "profile/connmap/display.h"
#include "profile/connmap/oddities.h"
#include "profile/document/time_shares.h"
#include "views/report/figures.h"
#include "views/report/sections.h"

enum {
    MOST_SUMMARY_LINES = 24,
    MOST_HOST_NAMES = 8
};

void section_of_job(const struct dump *dump, json_t *digest)
{
    json_t *section = digest_add_section(digest, "Job", "ll", NULL);
    SECTION_ADD_ROW(section, "command",
                    words_for_command(json_object_get(dump->job, "command")).text);
    char line[PHRASE_SIZE];
    struct text text = TEXT_IN(line);
    text_append(&text, "%d", dump->ranks);
    if (dump->map.host_count > 0)
        text_append(&text, " on %d host%s", dump->map.host_count,
                    text_plural((size_t)dump->map.host_count));
    if (json_is_true_at(dump->job, "spawned"))
        text_append(&text, ", spawned by another job");
    SECTION_ADD_ROW(section, "ranks", line);
    SECTION_ADD_ROW(section, "MPI", json_string_at(dump->job, "mpi"));
    SECTION_ADD_ROW(section, "started", json_string_at(dump->job, "started"));

    struct time_shares shares = time_shares_of(dump->root);
    bool was_paused = shares.counted < shares.elapsed;
    text = TEXT_IN(line);
    text_append(&text, "%s%s", human_seconds(json_number_at(dump->job, "wall_seconds")).text,
                json_object_get(dump->root, "snapshot") ? " up to the snapshot" : "");
    if (shares.in_mpi > 0)
        text_append(&text, ", %s of %s in %sMPI calls",
                    human_share(shares.in_mpi, shares.counted).text,
                    was_paused ? "the counted time" : "it",
                    json_object_get(dump->root, "snapshot") ? "finished " : "");
    SECTION_ADD_ROW(section, "time", line);
    text_append(&TEXT_IN(line), "%s of the ranks' time, in which nothing was counted",
                human_share(shares.elapsed - shares.counted, shares.elapsed).text);
    if (was_paused)
        SECTION_ADD_ROW(section, "paused", line);
    if (dump_condensation(dump->root))
        SECTION_ADD_ROW(section, "condensed", dump_condensation(dump->root));
}

static void name_odd_hosts(const struct connmap *map, json_t *section)
{
    struct oddities odd;
    memory_check(oddities_find(map, &odd));
    char line[PHRASE_SIZE];
    struct text text = TEXT_IN(line);
    for (int i = 0; i < odd.count && i < MOST_HOST_NAMES; i++)
        text_append(&text, "%s %d is %s", i > 0 ? "," : "Host", odd.hosts[i].host,
                    odd.hosts[i].row->name);
    text_append(&text, ".");
    if (odd.count > 0)
        section_add_note(section, phrase_from(&text));
    free(odd.hosts);
}

void section_of_connections(const struct dump *dump, json_t *digest)
{
    json_t *section = digest_add_section(digest, "Connections", "", NULL);
    if (dump->map.host_count == 0) {
        section_add_note(section, phrase("The dump has no map."));
        return;
    }
    char *summary = NULL;
    size_t size = 0;
    FILE *stream = memory_require(open_memstream(&summary, &size));
    memory_check(display_summary(&dump->map, stream) && fclose(stream) == 0);
    char *rest = summary;
    strsep(&rest, "\n"); /* its own heading */
    section_add_note(section, phrase("layer:    %s", dump->map.layer));
    for (int count = 0; *rest && count < MOST_SUMMARY_LINES; count++) {
        const char *line = strsep(&rest, "\n");
        section_add_note(section, phrase("%s", line + (count < 2 ? strspn(line, " ") : 0)));
    }
    if (*rest)
        section_add_note(section, phrase("pvarium map shows the rest."));
    free(summary);
    name_odd_hosts(&dump->map, section);
    if (dump_remark_on_map(dump->root))
        section_add_note(section, phrase("note:     %s", dump_remark_on_map(dump->root)));
}

void section_of_dims(const struct dump *dump, json_t *digest)
{
    static const struct {
        const char *pvar, *phase;
    } phases[] = {{"dims_fact", "factoring"},
                  {"dims_basefact", "first guess"},
                  {"dims_getdivs", "listing divisors"},
                  {"dims_sort", "sorting them"},
                  {"dims_bal", "balancing"},
                  {"dims_div", "  of which dividing"}};
    json_t *section =
        digest_add_section(digest, "Phases of MPI_Dims_create", "lrr", "phase|time|per call");
    double calls = figure_named(dump, "dims_calls");
    for (int i = 0; calls > 0 && i < ARRAY_LENGTH(phases); i++) {
        double seconds = figure_named(dump, phases[i].pvar);
        SECTION_ADD_ROW(section, phases[i].phase, human_seconds(seconds).text,
                        human_seconds(seconds / calls).text);
    }
    if (calls > 0)
        section_add_note(section, phrase("Calls: %s. Steps of the search: %s. Branches cut: %s.",
                                         human_count(calls).text,
                                         human_count(figure_named(dump, "dims_optbalcalls")).text,
                                         human_count(figure_named(dump, "dims_npruned")).text));
    section_explain_if_empty(section, "It was not called.");
}
