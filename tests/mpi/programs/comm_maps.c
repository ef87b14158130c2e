/* Rank maps against the MPI library's groups, and the maps of communicators as they come and go. */
#include "common/rankmap/rankmap.h"
#include "traffic_test.h"
#include "unit/random_groups.h"

struct twins {
    MPI_Group group;
    struct rankmap *map;
};

static struct twins random_subgroup(struct twins parent)
{
    struct twins child;
    int ranks[MOST_RANKS], count = random_group(rankmap_size(parent.map), ranks);
    OK(MPI_Group_incl(parent.group, count, ranks, &child.group));
    assert_int_equal(rankmap_include(parent.map, count, ranks, &child.map), RANKMAP_OK);
    return child;
}

static void expect_mpis_translation(struct twins from, struct twins to)
{
    int count = rankmap_size(from.map), ranks[MOST_RANKS + 1], expected[MOST_RANKS + 1];
    if (count == 0 || rankmap_size(to.map) == 0) /* Open MPI then loses MPI_PROC_NULL */
        return;
    for (int i = 0; i <= count; i++)
        ranks[i] = i < count ? i : MPI_PROC_NULL;
    OK(MPI_Group_translate_ranks(from.group, count + 1, ranks, to.group, expected));
    for (int i = 0; i <= count; i++)
        assert_int_equal(rankmap_translate(from.map, ranks[i], to.map), expected[i]);
}

TEST(translation_equals_the_mpis)
{
    struct twins groups[5];
    OK(MPI_Comm_group(WORLD, &groups[0].group));
    assert_int_equal(rankmap_create_strided(0, 1, size, &groups[0].map), RANKMAP_OK);
    for (int round = 0; round < 1000; round++) {
        for (int i = 1; i < ARRAY_LENGTH(groups); i++)
            groups[i] = random_subgroup(groups[random_below(i)]);
        for (int i = 0; i < ARRAY_LENGTH(groups); i++)
            for (int j = 0; j < ARRAY_LENGTH(groups); j++)
                expect_mpis_translation(groups[i], groups[j]);
        for (int i = 1; i < ARRAY_LENGTH(groups); i++) {
            if (groups[i].group != MPI_GROUP_EMPTY)
                OK(MPI_Group_free(&groups[i].group));
            rankmap_destroy(groups[i].map);
        }
    }
    rankmap_destroy(groups[0].map);
}

static unsigned long long level_of(const char *name)
{
    return count_in(session, new_pvar(session, name, MPI_T_PVAR_CLASS_LEVEL));
}

TEST(a_map_lives_from_first_use_to_free)
{
    static const struct {
        const char *pvar;
        int count, members[6];
    } cases[] = {{"rankmap_strided", 3, {5, 3, 1}},
                 {"rankmap_ranges", 6, {3, 4, 5, 0, 1, 2}},
                 {"rankmap_bitmap", 3, {0, 1, 5}},
                 {"rankmap_dense", 4, {4, 0, 5, 2}}};
    for (int i = 0; i < ARRAY_LENGTH(cases); i++) {
        int key = -1;
        for (int place = 0; place < cases[i].count; place++)
            key = cases[i].members[place] == rank ? place : key;
        MPI_Comm comm;
        OK(MPI_Comm_split(WORLD, key < 0 ? MPI_UNDEFINED : 0, key, &comm));
        assert_int_equal(level_of("rankmap_bytes"), 0);
        if (key < 0)
            continue;
        OK(MPI_Barrier(comm));
        OK(MPI_Barrier(comm));
        assert_int_equal(level_of(cases[i].pvar), 1);
        assert_in_range(level_of("rankmap_bytes"), 1, 99);
        OK(MPI_Comm_free(&comm));
        assert_int_equal(level_of(cases[i].pvar), 0);
    }
}

TEST(a_slot_counts_what_went_to_that_process_on_any_communicator)
{
    MPI_Comm side, inter;
    OK(MPI_Comm_split(WORLD, rank % 2, -rank, &side));
    OK(MPI_Intercomm_create(side, 0, WORLD, size - 2 + !(rank % 2), 0, &inter));
    MPI_T_pvar_session own = new_session();
    struct by_peer on_world = watch_peers(own, "bytes_sent", WORLD);
    struct by_peer on_inter = watch_peers(own, "bytes_sent", inter);
    assert_int_equal(on_inter.count, size / 2);

    int remote_next = (size - 1 - next) / 2, remote_previous = (size - 1 - previous) / 2, data = 0;
    OK(MPI_Sendrecv_replace(&data, 1, MPI_INT, next, 0, previous, 0, WORLD, MPI_STATUS_IGNORE));
    OK(MPI_Sendrecv_replace(&data, 1, MPI_SHORT, remote_next, 0, remote_previous, 0, inter,
                            MPI_STATUS_IGNORE));
    expect_peer(own, on_world, next, 6);
    expect_peer(own, on_inter, remote_next, 6);
    OK(MPI_Comm_free(&inter));
    OK(MPI_Comm_free(&side));
}

int main(int argc, char **argv)
{
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(translation_equals_the_mpis),
        cmocka_unit_test(a_map_lives_from_first_use_to_free),
        cmocka_unit_test(a_slot_counts_what_went_to_that_process_on_any_communicator),
    };
    return RUN_JOB(argv, tests);
}
