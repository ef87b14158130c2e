#include "modules/transport/outside/findings.h"
#include "common/memory.h"
#include "modules/transport/outside/oddities.h"
#include "mpi/quirks.h"
#include "profile/connmap/majority.h"
#include "profile/dump/json_values.h"
#include "views/report/figures.h"
#include "views/report/stakes.h"

/* The settings that can take a transport away. */
static const char *settings_of(const struct dump *dump)
{
    bool is_open_mpi = pmpi_is_open_mpi(json_string_at(dump->job, "mpi"));
    if (strcmp(dump->map.layer, "ob1") == 0)
        return "OMPI_MCA_btl";
    if (strcmp(dump->map.layer, "ofi") == 0)
        return is_open_mpi ? "FI_PROVIDER" : "FI_PROVIDER and MPIR_CVAR_NOLOCAL";
    return is_open_mpi ? "UCX_TLS" : "UCX_TLS and MPIR_CVAR_NOLOCAL";
}

/* A faster transport saves none of the time for files. */
static void claim_transfer(const struct dump *dump, json_t *digest, json_t *finding,
                           struct rangeset *ranks)
{
    stakes_claim(digest, finding, LOST_IN_TRANSFER,
                 stakes_unexplained(digest, LOST_IN_TRANSFER) -
                     figure_seconds_in_files(dump) / dump->ranks);
    finding_set_ranks(finding, ranks);
    rangeset_clear(ranks);
}

/* MPIR_CVAR_NOLOCAL makes a host of each rank, and only their names tell. The first host of each
 * name gets all that have it. Returns the number of names. */
static int group_by_name(const struct connmap *map, struct rangeset *namesakes)
{
    json_t *firsts = json_object();
    for (int host = 0; host < map->host_count; host++) {
        const char *name = map->rows[host].name;
        if (!json_object_get(firsts, name))
            json_object_set_new(firsts, name, json_integer(host));
        memory_check(rangeset_add(&namesakes[json_integer_at(firsts, name)], host, host));
    }
    int count = (int)json_object_size(firsts);
    json_decref(firsts);
    return count;
}

static const struct connmap_link *find_tcp_to_namesake(const struct connmap_row *row,
                                                       const struct rangeset *namesakes)
{
    for (int i = 0; i < row->link_count && strcmp(row->name, "unknown") != 0; i++) {
        const struct connmap_link *link = &row->links[i];
        for (int j = 0; method_is_tcp(link->method) && j < link->to.count; j++) {
            int next = rangeset_next(namesakes, link->to.ranges[j].first - 1);
            if (next >= 0 && next <= link->to.ranges[j].last)
                return link;
        }
    }
    return NULL;
}

/* Adds the ranks that do so to `ranks`. */
static const struct method *find_tcp_among(const struct connmap *map, const struct rangeset *hosts,
                                           struct rangeset *ranks)
{
    const struct method *method = NULL;
    for (int host = -1; (host = rangeset_next(hosts, host)) >= 0;) {
        const struct connmap_row *row = &map->rows[host];
        const struct connmap_link *link = connmap_find_tcp_within(map, host);
        link = link ? link : find_tcp_to_namesake(row, hosts);
        if (!link)
            continue;
        method = link->method;
        memory_check(
            rangeset_add_all(ranks, link->odd_ranks.count > 0 ? &link->odd_ranks : &row->ranks));
    }
    return method;
}

void find_tcp_within_hosts(const struct dump *dump, json_t *digest)
{
    const struct connmap *map = &dump->map;
    struct rangeset *namesakes = memory_array((size_t)map->host_count, sizeof *namesakes);
    int names = group_by_name(map, namesakes), count = 0,
        shown = (int)digest_most_rows(digest, FINDING_MOST_EXAMPLES);
    json_t *finding = NULL;
    struct rangeset all = {0};
    for (int host = 0; host < map->host_count; host++) {
        struct rangeset ranks = {0};
        const struct method *method = find_tcp_among(map, &namesakes[host], &ranks);
        if (method && !finding)
            finding = digest_add_finding(
                digest, "tcp-within-host", phrase("Ranks of one host talk over TCP"),
                phrase("Let them use shared memory, which is many times faster. Check %s there, "
                       "and that the ranks share /dev/shm, as those in separate containers do not.",
                       settings_of(dump)));
        if (method && ++count <= shown)
            finding_add_evidence(finding,
                                 phrase("Within %s: TCP (%s) from %s.", map->rows[host].name,
                                        method->name, words_for_ranks(&ranks).text));
        memory_check(rangeset_add_all(&all, &ranks));
        rangeset_clear(&ranks);
        rangeset_clear(&namesakes[host]);
    }
    if (count > shown)
        finding_add_evidence(finding, phrase("It is so on %d of the %d hosts.", count, names));
    if (finding)
        claim_transfer(dump, digest, finding, &all);
    free(namesakes);
}

static void describe_link(const struct connmap *map, const struct oddity *odd,
                          const struct connmap_link *link, struct text *text)
{
    bool is_within;
    size_t others;
    memory_check(majority_count_exceptions(map, odd->host, link, &is_within, &others));
    if (is_within)
        text_append(text, " It uses %s within itself, where most hosts use %s.", link->method->name,
                    map->on_host->name);
    if (others > 0)
        text_append(text, " It reaches %zu host%s by %s, where most pairs use %s.", others,
                    text_plural(others), link->method->name, map->off_host->name);
    if ((is_within || others > 0) && link->odd_ranks.count > 0)
        text_append(text, " That is due to %s.", words_for_ranks(&link->odd_ranks).text);
}

static json_t *describe_host(const struct connmap *map, const struct oddity *odd)
{
    char buffer[PHRASE_SIZE];
    struct text text = TEXT_IN(buffer);
    text_append(&text, "%s has %s.", odd->row->name, words_for_ranks(&odd->row->ranks).text);
    if (odd->standing == STANDING_SLOW)
        text_append(&text, " It reaches others by TCP only, though most have a faster network.");
    for (int i = 0; i < odd->row->link_count; i++)
        describe_link(map, odd, &odd->row->links[i], &text);
    if (odd->standing != STANDING_SLOW && odd->odd_targets == 0 && !odd->differs_within)
        text_append(&text, " %d hosts reach it by another method than %s.", odd->odd_senders,
                    map->off_host->name);
    return phrase_from(&text);
}

void find_odd_hosts(const struct dump *dump, json_t *digest)
{
    if (dump->map.host_count < 2)
        return;
    struct oddities odd;
    memory_check(oddities_find(&dump->map, &odd));
    /* Beside slow hosts, the other exceptions are the fast ones. */
    bool has_slow = odd.count > 0 && odd.hosts->standing == STANDING_SLOW;
    int count = 0;
    while (count < odd.count &&
           odd.hosts[count].standing <= (has_slow ? STANDING_SLOW : STANDING_INVOLVED))
        count++;
    if (count > 0) {
        json_t *finding = digest_add_finding(
            digest, "odd-host",
            count == 1
                ? phrase("Host %s is on another transport than the rest", odd.hosts->row->name)
                : phrase("%d hosts are on another transport than the rest", count),
            phrase(
                "Compare network devices, drivers and settings (%s) with those of a good host, or "
                "run without %s. pvarium map shows every pair.",
                settings_of(dump), count == 1 ? "it" : "them"));
        for (int i = 0; i < count && i < (int)digest_most_rows(digest, FINDING_MOST_EXAMPLES); i++)
            finding_add_evidence(finding, describe_host(&dump->map, &odd.hosts[i]));
        struct rangeset ranks = {0};
        for (int i = 0; i < count; i++)
            memory_check(rangeset_add_all(&ranks, &odd.hosts[i].row->ranks));
        claim_transfer(dump, digest, finding, &ranks);
    }
    free(odd.hosts);
}
