/* Merges and prints the map of a simulated job with the real code: the ranks' reports travel up a
 * tree as text, the dump's section is written and read back, and the map is printed. The output is
 * the milliseconds and the peak MiB of this one process, which plays all ranks. */
#include "common/clock.h"
#include "common/json_values.h"
#include "profile/connmap/display.h"
#include "profile/connmap/oddities.h"
#include "profile/document/connections_section.h"
#include "profile/document/host_record.h"
#include "profile/document/tally.h"
#include "profile/dump/connections.h"

#include <err.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    HOSTS = 10000,
    ODD_HOSTS = 10,
    ODD_STRIDE = HOSTS / ODD_HOSTS,
    RANKS_PER_HOST = 4,
    RANKS = HOSTS * RANKS_PER_HOST
};

static bool is_odd(int host)
{
    return host % ODD_STRIDE == ODD_STRIDE / 2;
}

static void print_line(struct rangeset *hosts, int own_host, const char *method, struct text *text)
{
    if (!rangeset_remove_all(hosts, &(struct rangeset){&(struct range){own_host, own_host}, 1}))
        errx(EXIT_FAILURE, "out of memory");
    rangeset_print(hosts, text);
    if (hosts->count > 0)
        text_append(text, "\t%s\tobserved\n", method);
    rangeset_clear(hosts);
}

/* As after probing: only a host's first rank has sent to the others. */
static json_t *links_of(int rank)
{
    int host = rank / RANKS_PER_HOST;
    char links[1024];
    struct text text = TEXT_IN(links);
    text_append(&text, "%d\tshm\tshared-memory\tinferred\n", host);
    if (rank % RANKS_PER_HOST == 0) {
        struct rangeset fast = {0}, slow = {0};
        rangeset_add(is_odd(host) ? &slow : &fast, 0, HOSTS - 1);
        for (int odd = ODD_STRIDE / 2; odd < HOSTS; odd += ODD_STRIDE)
            rangeset_add(&slow, odd, odd);
        rangeset_remove_all(&fast, &slow);
        print_line(&fast, host, "ucx=rc_mlx5;mlx5_0:1\trdma", &text);
        print_line(&slow, host, "ucx=tcp;eth0\ttcp", &text);
    }
    return json_string(links);
}

static json_t *tally_of(int rank)
{
    int host = rank / RANKS_PER_HOST, first = host * RANKS_PER_HOST;
    json_t *values =
        json_pack("{s:i, s:i, s:o, s:o, s:s, s:o}", "map_hosts", HOSTS, "map_host", host,
                  "map_host_name", json_sprintf("node-%05d", host), "map_host_ranks",
                  json_sprintf("%d-%d", first, first + RANKS_PER_HOST - 1), "map_layer", "ucx",
                  "map_links", links_of(rank));
    json_t *tally = tally_for_one_rank(), *value;
    const char *name;
    json_object_foreach(values, name, value)
        tally_add_unwanted(&tally, "generic", name, rank, json_pack("{s:O}", "value", value));
    json_decref(values);
    return tally;
}

static json_t *through_text(json_t *value, enum json_layout layout)
{
    size_t size;
    char *text = json_to_text(value, layout, &size);
    json_decref(value);
    json_t *copy = text ? json_loadb(text, size, 0, NULL) : NULL;
    free(text);
    return copy;
}

static json_t *record_of(int host)
{
    json_t *record = NULL;
    for (int rank = host * RANKS_PER_HOST; rank < (host + 1) * RANKS_PER_HOST; rank++) {
        json_t *tally = tally_of(rank), *own = host_record_of_rank(tally, rank);
        json_decref(tally);
        host_record_merge(&record, record ? through_text(own, LAYOUT_COMPACT) : own);
    }
    host_record_close(&record, true);
    return record;
}

static json_t *gather_at(int host)
{
    json_t *records = json_pack("[o]", record_of(host));
    for (int stride = 1; !(host & stride) && host + stride < HOSTS; stride *= 2) {
        json_t *later = through_text(gather_at(host + stride), LAYOUT_COMPACT);
        json_array_extend(records, later);
        json_decref(later);
    }
    return records;
}

static bool names_the_odd_hosts_first(const struct connmap *map)
{
    struct oddities found;
    bool is_right = oddities_find(map, &found) && found.count == HOSTS;
    for (int i = 0; is_right && i < HOSTS; i++)
        is_right = is_odd(found.hosts[i].host) == (i < ODD_HOSTS);
    free(found.hosts);
    return is_right;
}

int main(void)
{
    uint64_t began = clock_nanoseconds();
    json_t *connections = through_text(connections_section(gather_at(0), RANKS), LAYOUT_INDENTED);
    struct connmap map;
    FILE *out = fopen("/dev/null", "we");
    if (!connections_read(connections, &map, &(struct text){0}) || !out ||
        !display_map(&map, DISPLAY_DEFAULT_MOST_HOSTS, out) || fclose(out) != 0)
        errx(EXIT_FAILURE, "cannot print the map");
    uint64_t nanoseconds = clock_nanoseconds() - began;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    if (!names_the_odd_hosts_first(&map))
        errx(EXIT_FAILURE, "the map is wrong");
    printf("%.0f %ld\n", (double)nanoseconds / 1e6, usage.ru_maxrss / 1024);
    return EXIT_SUCCESS;
}
