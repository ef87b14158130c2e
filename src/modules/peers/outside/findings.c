#include "modules/peers/outside/report.h"
#include "profile/dump/json_values.h"
#include "record/transfer.h"
#include "views/report/figures.h"
#include "views/report/row_cells.h"
#include "views/report/stakes.h"
#include "views/report/time_shares.h"

#include <stdlib.h>

/* Below 256 bytes, a message's cost is nearly all latency on any transport. */
enum {
    FIRST_CLASS_NOT_TINY = 9,
    TINY_BYTES = 1 << (FIRST_CLASS_NOT_TINY - 1)
};
static const double least_tiny_share = 2.0 / 3;

/* They matter only if there are many, if MPI takes time, and if it is not for a few large ones. */
static const double least_count = 100, least_rate = 100, least_share_in_mpi = 0.05,
                    most_mean_bytes = 8192;

struct load {
    double count, tiny, bytes, most_on_a_rank;
};

/* One-sided calls have no histogram, so their mean size decides for all. */
static void add_one_sided(const struct dump *dump, const char *counter, const char *aggregate,
                          struct load *load)
{
    double count = figure_named(dump, counter), bytes = figure_named(dump, aggregate);
    double most = dump_pvar_figure(dump_own_pvar(dump, counter), "max");
    load->count += count;
    load->tiny += bytes < TINY_BYTES * count ? count : 0;
    load->bytes += bytes;
    load->most_on_a_rank = most > load->most_on_a_rank ? most : load->most_on_a_rank;
}

static struct load measure_load(const struct dump *dump)
{
    double counts[SIZE_CLASSES];
    struct load load = {.count = figure_message_sizes(dump, counts),
                        .bytes = figure_named(dump, "total_bytes_sent"),
                        .most_on_a_rank =
                            dump_pvar_figure(dump_own_pvar(dump, "total_messages_sent"), "max")};
    for (int size_class = 0; size_class < FIRST_CLASS_NOT_TINY; size_class++)
        load.tiny += counts[size_class];
    add_one_sided(dump, "total_puts", "total_bytes_put", &load);
    add_one_sided(dump, "total_gets", "total_bytes_got", &load);
    return load;
}

/* The site that sends most tiny ones, or NULL. */
static const json_t *busiest_sender(const struct dump *dump)
{
    const json_t *busiest = NULL, *site;
    size_t index;
    json_array_foreach(json_object_get(dump->root, "call_sites"), index, site) {
        const char *function = json_string_at(site, "function");
        double calls = json_number_at(site, "calls");
        if ((strcasestr(function, "send") || strcasestr(function, "put") ||
             text_has_item("MPI_Get,MPI_Rget", function)) &&
            json_number_at(site, "bytes") < TINY_BYTES * calls &&
            calls > json_number_at(busiest, "calls"))
            busiest = site;
    }
    return busiest;
}

/* Of the mean rank, without collectives, files and the waiting for late peers. */
static double seconds_for_messages(const struct dump *dump)
{
    int count;
    double seconds = 0;
    struct function_use *uses = figure_functions(dump, &count);
    for (int i = 0; i < count; i++)
        if (call_kind_of(uses[i].name) != CALL_COLLECTIVE && !function_is_about_files(uses[i].name))
            seconds += uses[i].seconds;
    free(uses);
    size_t index;
    const json_t *site;
    json_array_foreach(json_object_get(dump->root, "call_sites"), index, site)
        if (call_kind_of(json_string_at(site, "function")) == CALL_WITH_PEER)
            seconds -= site_lateness(site);
    return seconds / dump->ranks;
}

void find_tiny_messages(const struct dump *dump, json_t *digest)
{
    struct load load = measure_load(dump);
    struct time_shares shares = time_shares_of(dump);
    bool was_paused = shares.counted < shares.elapsed;
    double wall =
        was_paused ? shares.counted / dump->ranks : json_number_at(dump->job, "wall_seconds");
    if (load.tiny <= 0 || load.tiny < least_tiny_share * load.count ||
        load.bytes > most_mean_bytes * load.count || load.most_on_a_rank < least_count ||
        load.most_on_a_rank < least_rate * wall ||
        shares.in_mpi < least_share_in_mpi * shares.counted)
        return;
    json_t *finding = digest_add_finding(
        digest, "small-messages", phrase("Most messages are tiny"),
        phrase("Send fewer and larger ones, since each pays the full latency: pack what goes to "
               "one peer into a buffer or a derived datatype, or use a collective."));
    bool has_one_sided = figure_named(dump, "total_puts") + figure_named(dump, "total_gets") > 0;
    finding_add_evidence(finding, phrase("%s of %s messages%s are under %d B.",
                                         human_share(load.tiny, load.count).text,
                                         human_count(load.count).text,
                                         has_one_sided ? ", puts and gets" : "", TINY_BYTES));
    finding_add_evidence(finding,
                         phrase("One rank sent %s in %s, and MPI took %s of the %s.",
                                human_count(load.most_on_a_rank).text, human_seconds(wall).text,
                                human_share(shares.in_mpi, shares.counted).text,
                                was_paused ? "counted time" : "job"));
    const json_t *sender = busiest_sender(dump);
    if (sender)
        finding_add_site(finding, sender);
    struct rangeset ranks = dump_ranks_at(dump, sender, "ranks");
    finding_set_ranks(finding, &ranks);
    rangeset_clear(&ranks);
    stakes_claim(digest, finding, LOST_IN_TRANSFER,
                 seconds_for_messages(dump) * load.tiny / load.count);
}
