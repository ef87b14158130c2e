/* Who waits for whom, in the summary, the report and the page. */
#include "common/log.h"
#include "common/memory.h"
#include "modules/waits/outside/findings.h"
#include "modules/waits/outside/keys.h"
#include "profile/dump/json_values.h"
#include "profile/dump/member.h"
#include "profile/dump/module_view.h"
#include "views/report/charts.h"
#include "views/report/figures.h"
#include "views/report/stretch.h"
#include "views/report/time_shares.h"

#include <sys/param.h>

enum {
    TOP_WAITS = 5
};

/* Of the job's time. Less is not worth a line. */
static const double least_share_shown = 0.01;

static void summarize(const struct dump *dump)
{
    double polling = figure_named(dump, "polling_time"), counted = time_shares_of(dump).counted;
    if (polling > least_share_shown * counted && polling <= counted)
        log_message("%-9s %5.1f%% of the ranks' time, between tests that found nothing",
                    "polling:", 100 * polling / counted);
}

static bool is_shown(const struct dump *dump, const json_t *digest, const json_t *row, size_t index)
{
    return index < digest_most_rows(digest, TOP_WAITS) &&
           (json_is_true_at(digest, "all") ||
            json_number_at(row, "seconds") >=
                least_share_shown * json_number_at(dump->job, "wall_seconds"));
}

static struct human rank_at(const json_t *wait, const char *key)
{
    return json_is_number(json_object_get(wait, key)) ? human_rank((int)json_number_at(wait, key))
                                                      : human_rank(-1);
}

static void section_of_waits(const struct dump *dump, json_t *digest)
{
    json_t *section = digest_add_section(digest, "Who waits for whom (estimates)", "rrrr",
                                         "rank|waits for|time|chain starts at");
    size_t index;
    const json_t *wait;
    json_array_foreach(json_object_get(dump->root, "waits"), index, wait)
        if (is_shown(dump, digest, wait, index))
            SECTION_ADD_ROW(section, rank_at(wait, "rank").text, rank_at(wait, "for").text,
                            human_seconds(json_number_at(wait, "seconds")).text,
                            rank_at(wait, "start").text);
}

static void section_of_arrivals(const struct dump *dump, json_t *digest)
{
    json_t *section = digest_add_section(digest, "Last to arrive (estimates)", "llrl",
                                         "collective|communicator|waiting|last");
    size_t index;
    const json_t *row;
    json_array_foreach(json_object_get(dump->root, "collective_waits"), index, row) {
        struct rangeset last = dump_ranks_at(dump, row, "last");
        if (is_shown(dump, digest, row, index))
            SECTION_ADD_ROW(section, json_string_at(row, "function"),
                            json_string_at(row, "communicator"),
                            human_seconds(json_number_at(row, "seconds")).text,
                            last.count > 0 ? words_for_ranks(&last).text : "each in turn");
        rangeset_clear(&last);
    }
}

static void add_chart(const struct dump *dump, json_t *page)
{
    struct bins bins = chart_bins(dump->ranks);
    double(*sums)[CHART_MOST_BINS] = memory_array(CHART_MOST_BINS, sizeof *sums);
    size_t index;
    const json_t *wait;
    json_array_foreach(json_object_get(dump->root, "waits"), index, wait)
        if (json_is_number(json_object_get(wait, "for")))
            sums[(int)json_number_at(wait, "rank") / bins.width]
                [(int)json_number_at(wait, "for") / bins.width] += json_number_at(wait, "seconds");
    json_t *cells = json_array();
    for (int row = 0; row < bins.count; row++)
        for (int column = 0; column < bins.count; column++)
            if (sums[row][column] > 0)
                json_array_append_new(
                    cells, json_pack("[i,i,o]", row, column, json_from_double(sums[row][column])));
    if (json_array_size(cells) > 0)
        json_object_set_new(page, "waits",
                            json_pack("{s:i, s:i, s:O}", "members", dump->ranks, "width",
                                      bins.width, "cells", cells));
    json_decref(cells);
    free(sums);
}

/* A wait is counted when it ends, with all that lay before the stretch. */
static void drop_time_before(json_t *waits, const json_t *calls)
{
    json_t *before = json_object(), *wait;
    size_t index;
    const json_t *call;
    json_array_foreach(calls, index, call)
        json_object_set(before, rank_at(call, "rank").text, json_object_get(call, "seconds"));
    json_array_foreach(waits, index, wait) {
        double seconds = json_number_at(wait, "seconds"),
               earlier = json_number_at(before, rank_at(wait, "rank").text);
        json_object_set_new(wait, "seconds", json_real(MAX(seconds - earlier, 0)));
        json_object_set_new(before, rank_at(wait, "rank").text,
                            json_real(MAX(earlier - seconds, 0)));
    }
    json_decref(before);
}

/* Who came last in a stretch cannot be told from two totals. */
static void subtract(json_t *later, json_t *earlier)
{
    stretch_subtract_rows(later, earlier, "waits");
    drop_time_before(json_object_get(later, "waits"),
                     json_object_get(json_object_get(earlier, "snapshot"), "calls"));
    stretch_subtract_rows(later, NULL, "waits"); /* puts them in order again */
    waits_follow_chains(json_object_get(later, "waits"));
    json_object_del(later, "collective_waits");
}

/* clang-format off */
static const struct member wait[] = {
    MUST("rank", RANK), MUST("for", RANK_OR_NULL), MUST("seconds", AMOUNT),
    MAY("start", RANK_OR_NULL), {0}};
static const struct member collective[] = {
    MUST("function", TEXT), MAY("communicator", TEXT), MAY("ranks", RANKS), MUST("seconds", AMOUNT),
    MUST("last", RANKS), {0}};
static const struct member shape[] = {
    {"waits", OBJECTS, false, wait}, {"collective_waits", OBJECTS, false, collective}, {0}};
/* clang-format on */

static const struct report_part report[] = {{find_late_peers, FINDING_OF_WAITING, false},
                                            {find_serialization, FINDING_OF_WAITING, false},
                                            {section_of_waits, SECTION_OF_PARTS, false},
                                            {section_of_arrivals, SECTION_OF_PARTS, false},
                                            {0}};

const struct module_view waits_view = {.write = waits_write,
                                       .shape = shape,
                                       .summarize = summarize,
                                       .report = report,
                                       .add_charts = add_chart,
                                       .subtract = subtract};
