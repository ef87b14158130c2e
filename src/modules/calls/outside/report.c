#include "modules/calls/outside/report.h"
#include "common/array.h"
#include "profile/dump/json_values.h"
#include "views/report/figures.h"
#include "views/report/time_shares.h"
#include "views/report/waiting.h"

#include <sys/param.h>

enum {
    TOP_FUNCTIONS = 10,
    SPREAD_FUNCTIONS = 3
};

void section_of_functions(const struct dump *dump, json_t *digest)
{
    json_t *section = digest_add_section(digest, "Top MPI functions", "lrrrrr",
                                         "function|time|of the job|calls|per call|bytes");
    struct time_shares shares = time_shares_of(dump);
    int count;
    struct function_use *uses = figure_functions(dump, &count);
    int shown = MIN(count, (int)digest_most_rows(digest, TOP_FUNCTIONS));
    ARRAY_FOR_EACH(use, uses, shown)
        SECTION_ADD_ROW(section, use->name, human_seconds(use->seconds).text,
                        human_share(time_shares_part(&shares, use->timer), shares.counted).text,
                        human_count(use->calls).text, human_seconds(use->seconds / use->calls).text,
                        use->bytes < 0 ? "-" : human_bytes(use->bytes).text);
    if (count > 0)
        section_add_note(section,
                         count > shown
                             ? phrase("Sums over all ranks. --all shows %d more.", count - shown)
                             : phrase("Sums over all ranks."));
    if (count > 0 && shares.counted < shares.elapsed)
        section_add_note(section,
                         phrase("Counting was paused, so shares are of the counted time."));
    if (shares.calls_overlap)
        section_add_note(
            section,
            phrase("Calls overlapped, so times are their sums, and shares are upper bounds."));
    if (count > 0 && json_object_get(dump->root, "snapshot"))
        section_add_note(section, phrase("A call that was under way has no time here yet."));
    free(uses);
}

/* The rank that came first has waited longest. */
static void add_wait_in_finalize(const struct dump *dump, json_t *section)
{
    struct spread came = dump_pvar_spread(dump_own_pvar(dump, "time_since_init"), dump->ranks);
    if (waiting_in_finalize(dump) > 0)
        SECTION_ADD_ROW(section, "wait in MPI_Finalize", human_seconds(0).text,
                        human_rank(came.most_rank).text, human_seconds(came.most - came.mean).text,
                        human_seconds(came.most - came.least).text,
                        human_rank(came.least_rank).text);
}

void section_of_spread(const struct dump *dump, json_t *digest)
{
    static const struct {
        const char *pvar, *label;
    } totals[] = {{"total_messages_sent", "messages sent"},
                  {"total_bytes_sent", "bytes sent"},
                  {"total_bytes_put", "bytes put"},
                  {"total_bytes_got", "bytes got"}};
    json_t *section = digest_add_section(digest, "Spread over ranks", "lrrrrr", SPREAD_HEADS);
    figure_add_spread(dump, "time in MPI", dump_own_pvar(dump, "mpi_time"), section);
    int count;
    struct function_use *uses = figure_functions(dump, &count);
    for (int i = 0; i < count && i < (int)digest_most_rows(digest, SPREAD_FUNCTIONS); i++) {
        char label[FUNCTION_NAME_SIZE + sizeof "  in "];
        snprintf(label, sizeof label, "  in %s", uses[i].name);
        figure_add_spread(dump, label, uses[i].timer, section);
    }
    free(uses);
    add_wait_in_finalize(dump, section);
    figure_add_spread(dump, "polling", dump_own_pvar(dump, "polling_time"), section);
    figure_add_spread(dump, "counting paused", dump_own_pvar(dump, "time_paused"), section);
    for (int i = 0; i < ARRAY_LENGTH(totals); i++)
        figure_add_spread(dump, totals[i].label, dump_own_pvar(dump, totals[i].pvar), section);
}
