/* From the ranks' reports to the dump and back, against a full matrix. */
#include "profile/dump/connections.h"
#include "modules/transport/outside/oddities.h"
#include "modules/transport/outside/section.h"
#include "profile/dump/json_values.h"
#include "simulated.h"
#include "unit.h"

enum {
    MOST_HOSTS = 6,
    RANKS_PER_HOST = 2,
    METHODS = 3
};

static const char *const names[METHODS] = {"a", "b", "c"};

/* For each rank and host, one bit for each method by which the one has sent to the other. */
struct job {
    int hosts;
    int sent[MOST_HOSTS * RANKS_PER_HOST][MOST_HOSTS];
};

static struct job random_job(void)
{
    struct job job = {.hosts = 1 + random_below(MOST_HOSTS)};
    int noise = 1 + random_below(12);
    for (int rank = 0; rank < job.hosts * RANKS_PER_HOST; rank++)
        for (int to = 0; to < job.hosts; to++)
            job.sent[rank][to] = random_below(noise) == 0 ? random_below(1 << METHODS) : 1;
    return job;
}

static int cell(const struct job *job, int from, int to)
{
    int first = from * RANKS_PER_HOST;
    return job->sent[first][to] | job->sent[first + 1][to];
}

static void read_through_a_dump(const struct job *job, struct connmap *map)
{
    static struct buffer links, part;
    int ranks = job->hosts * RANKS_PER_HOST;
    struct profile profile = {.job = simulated_facts(ranks)};
    for (int rank = 0; rank < ranks; rank++) {
        buffer_rewind(&links);
        for (int to = 0; to < job->hosts; to++)
            for (int method = 0; method < METHODS; method++)
                if (job->sent[rank][to] >> method & 1)
                    simulated_add_link(&links,
                                       (struct method){.name = names[method],
                                                       .kind = "rdma",
                                                       .evidence = "observed"},
                                       &(struct rangeset){&(struct range){to, to}, 1});
        simulated_put_transport(&part, rank, ranks, RANKS_PER_HOST, buffer_bytes(&links));
        simulated_add_part(&profile, &transport_merge, &part);
    }
    json_t *connections = connections_section(&profile);
    assert_true(connections_read(connections, map, &(struct text){0}));
    assert_string_equal(map->on_host->name,
                        json_string_at(json_object_get(connections, "on_host"), "method"));
    assert_string_equal(map->off_host->name,
                        json_string_at(json_object_get(connections, "off_host"), "method"));
    json_decref(connections);
    profile_clear(&profile);
}

static int bit_of(const struct method *method)
{
    return method == &method_unused ? 0 : 1 << (method->name[0] - 'a');
}

static int usual_bit(const struct connmap *map, int from, int to)
{
    return bit_of(from == to ? map->on_host : map->off_host);
}

static void check_link(const struct job *job, const struct connmap *map, int from,
                       const struct connmap_link *link)
{
    for (int rank = from * RANKS_PER_HOST; rank < (from + 1) * RANKS_PER_HOST; rank++) {
        bool is_odd = false;
        for (int to = 0; to < job->hosts; to++) {
            int usual = usual_bit(map, from, to), own = job->sent[rank][to];
            is_odd |= own & bit_of(link->method) && !(own & usual) && cell(job, from, to) & usual;
        }
        assert_int_equal(rangeset_contains(&link->odd_ranks, rank), is_odd);
    }
}

TEST(a_dump_keeps_every_pair_and_odd_rank)
{
    for (int round = 0; round < 2000; round++) {
        struct job job = random_job();
        struct connmap map;
        read_through_a_dump(&job, &map);
        for (int from = 0; from < job.hosts; from++) {
            const struct connmap_row *row = &map.rows[from];
            for (int to = 0; to < job.hosts; to++) {
                int bits = 0;
                for (int i = 0; i < row->link_count; i++)
                    if (rangeset_contains(&row->links[i].to, to))
                        bits |= bit_of(row->links[i].method);
                assert_int_equal(bits, cell(&job, from, to));
            }
            for (int i = 0; i < row->link_count; i++)
                check_link(&job, &map, from, &row->links[i]);
        }
        connmap_clear(&map);
    }
}

static bool is_exception(const struct job *job, const struct connmap *map, int from, int to)
{
    return (cell(job, from, to) & ~usual_bit(map, from, to)) != 0;
}

static bool is_cut_off(const struct job *job, const struct connmap *map, int host)
{
    int outward = 0, inward = 0; /* exceptions less the other pairs in use */
    int exceptions = 0;
    for (int other = 0; other < job->hosts; other++) {
        if (other != host)
            exceptions += is_exception(job, map, host, other) + is_exception(job, map, other, host);
        if (other != host && cell(job, host, other))
            outward += is_exception(job, map, host, other) ? 1 : -1;
        if (other != host && cell(job, other, host))
            inward += is_exception(job, map, other, host) ? 1 : -1;
    }
    return exceptions > 1 && (outward > 0 || inward > 0);
}

/* -1 for a host that is not to be listed. */
static int standing_of(const struct job *job, const struct connmap *map, int host)
{
    if (is_exception(job, map, host, host) || is_cut_off(job, map, host))
        return STANDING_ODD;
    int standing = -1;
    for (int to = 0; to < job->hosts && standing != STANDING_INVOLVED; to++)
        if (is_exception(job, map, host, to))
            standing = is_cut_off(job, map, to) ? STANDING_BYSTANDER : STANDING_INVOLVED;
    return standing;
}

TEST(odd_hosts_come_before_those_that_talk_to_them)
{
    for (int round = 0; round < 2000; round++) {
        struct job job = random_job();
        struct connmap map;
        struct oddities found;
        read_through_a_dump(&job, &map);
        assert_true(oddities_find(&map, &found));
        int listed = 0;
        for (int host = 0; host < job.hosts; host++)
            listed += standing_of(&job, &map, host) >= 0;
        assert_int_equal(found.count, listed);
        for (int i = 0; i < found.count; i++) {
            assert_int_equal(found.hosts[i].standing, standing_of(&job, &map, found.hosts[i].host));
            assert_true(i == 0 || found.hosts[i - 1].standing <= found.hosts[i].standing);
        }
        free(found.hosts);
        connmap_clear(&map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dump_keeps_every_pair_and_odd_rank),
        cmocka_unit_test(odd_hosts_come_before_those_that_talk_to_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
