/* Merges and prints the map of a simulated job with the real code: the ranks' reports travel up a
 * tree as bytes, the dump's section is written and read back, and the map is printed. The output is
 * the milliseconds and the peak MiB of this one process, which plays all ranks. */
#include "common/clock.h"
#include "modules/transport/outside/display.h"
#include "modules/transport/outside/oddities.h"
#include "modules/transport/outside/section.h"
#include "profile/dump/connections.h"
#include "profile/dump/json_values.h"
#include "unit/simulated.h"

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

static void add_link(struct buffer *links, struct rangeset *hosts, int own_host, const char *name,
                     const char *kind)
{
    memory_check(
        rangeset_remove_all(hosts, &(struct rangeset){&(struct range){own_host, own_host}, 1}));
    simulated_add_link(links, (struct method){.name = name, .kind = kind, .evidence = "observed"},
                       hosts);
    rangeset_clear(hosts);
}

/* As after probing: only a host's first rank has sent to the others. */
static void put_links(int rank, struct buffer *links)
{
    int host = rank / RANKS_PER_HOST;
    simulated_add_link(
        links, (struct method){.name = "shm", .kind = "shared-memory", .evidence = "inferred"},
        &(struct rangeset){&(struct range){host, host}, 1});
    if (rank % RANKS_PER_HOST != 0)
        return;
    struct rangeset fast = {0}, slow = {0};
    rangeset_add(is_odd(host) ? &slow : &fast, 0, HOSTS - 1);
    for (int odd = ODD_STRIDE / 2; odd < HOSTS; odd += ODD_STRIDE)
        rangeset_add(&slow, odd, odd);
    rangeset_remove_all(&fast, &slow);
    add_link(links, &fast, host, "ucx=rc_mlx5;mlx5_0:1", "rdma");
    add_link(links, &slow, host, "ucx=tcp;eth0", "tcp");
}

static struct profile profile_of_rank(int rank)
{
    static struct buffer links, part;
    struct profile profile = {.is_condensed = true, .job = simulated_facts(RANKS)};
    buffer_rewind(&links);
    put_links(rank, &links);
    simulated_put_transport(&part, rank, RANKS, RANKS_PER_HOST, buffer_bytes(&links));
    simulated_add_part(&profile, &transport_merge, &part);
    return profile;
}

static struct profile gather_at(int host)
{
    struct profile profile = profile_of_rank(host * RANKS_PER_HOST), later;
    for (int place = 1; place < RANKS_PER_HOST; place++) {
        later = profile_of_rank(host * RANKS_PER_HOST + place);
        simulated_send(&later, &profile);
    }
    profile_bound_parts(&profile);
    for (int stride = 1; !(host & stride) && host + stride < HOSTS; stride *= 2) {
        later = gather_at(host + stride);
        simulated_send(&later, &profile);
    }
    return profile;
}

static json_t *through_text(json_t *value)
{
    size_t size;
    char *text = json_to_text(value, &size);
    json_decref(value);
    json_t *copy = json_loadb(text, size, 0, NULL);
    free(text);
    return copy;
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
    struct profile profile = gather_at(0);
    json_t *connections = through_text(connections_section(&profile));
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
