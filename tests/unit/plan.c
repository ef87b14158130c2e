/* The selector against its table, and layouts and schedules against brute force. */
#include "common/layout.h"
#include "modules/collectives/algorithms/schedules.h"
#include "modules/collectives/select.h"
#include "unit.h"

enum {
    MOST_RANKS = 70
};

static const struct plan_settings defaults = {.is_selecting = true,
                                              .allows_hierarchy = true,
                                              .bcast_short_bytes = DEFAULT_BCAST_SHORT_BYTES,
                                              .bcast_long_bytes = DEFAULT_BCAST_LONG_BYTES,
                                              .bcast_min_ranks = DEFAULT_BCAST_MIN_RANKS};

static struct plan_problem easy(enum collective collective, int ranks, int64_t bytes)
{
    return (struct plan_problem){collective, false, ranks, true,  true, true,
                                 true,       bytes, 1,     false, false};
}

#define CHOOSES(settings, problem, algorithm)                                                      \
    assert_int_equal(plan_select(&(settings), (struct plan_problem[]){problem}),                   \
                     ALGORITHM_##algorithm)

TEST(a_broadcast_follows_its_thresholds)
{
    CHOOSES(defaults, easy(COLLECTIVE_BCAST, 8, 12287), HIERARCHICAL);
    CHOOSES(defaults, easy(COLLECTIVE_BCAST, 9, 12287), HIERARCHICAL);
    CHOOSES(defaults, easy(COLLECTIVE_BCAST, 7, 1LL << 40), HIERARCHICAL);
    CHOOSES(defaults, easy(COLLECTIVE_BCAST, 8, 12288), ROOT_NODE_FIRST);
    CHOOSES(defaults, easy(COLLECTIVE_BCAST, 1 << 30, 524287), ROOT_NODE_FIRST);
    CHOOSES(defaults, easy(COLLECTIVE_BCAST, 9, 12288), FLAT);
    CHOOSES(defaults, easy(COLLECTIVE_BCAST, 8, 524288), FLAT);
    CHOOSES(defaults, easy(COLLECTIVE_BCAST, 8, (1LL << 32) + 8), FLAT);

    struct plan_settings moved = defaults;
    moved.bcast_short_bytes = 10;
    moved.bcast_long_bytes = 1LL << 33;
    moved.bcast_min_ranks = 3;
    CHOOSES(moved, easy(COLLECTIVE_BCAST, 4, 9), HIERARCHICAL);
    CHOOSES(moved, easy(COLLECTIVE_BCAST, 4, 10), ROOT_NODE_FIRST);
    CHOOSES(moved, easy(COLLECTIVE_BCAST, 4, 1LL << 32), ROOT_NODE_FIRST);
    CHOOSES(moved, easy(COLLECTIVE_BCAST, 3, 10), FLAT);
}

TEST(a_cap_includes_its_own_size)
{
    struct plan_settings capped = defaults;
    capped.hierarchy_max_bytes = 1LL << 32;
    for (enum collective c = COLLECTIVE_BCAST; c <= COLLECTIVE_ALLREDUCE; c++) {
        CHOOSES(capped, easy(c, 4, 1LL << 32), HIERARCHICAL);
        CHOOSES(capped, easy(c, 4, (1LL << 32) + 1), FLAT);
        CHOOSES(defaults, easy(c, 4, INT64_MAX), HIERARCHICAL);
    }
}

TEST(each_condition_turns_just_its_collectives_flat)
{
    assert_int_equal(COLLECTIVES, 17);
    for (enum collective c = 0; c < COLLECTIVES; c++) {
        for (int bits = 0; bits < 1024; bits++) {
            struct plan_settings settings = defaults;
            settings.is_selecting = bits & 1;
            settings.allows_hierarchy = bits & 2;
            struct plan_problem problem = {c,         bits & 4,  4, bits & 8,           bits & 16,
                                           bits & 32, bits & 64, 8, bits & 128 ? 2 : 1, bits & 256,
                                           bits & 512};
            bool fits =
                c == COLLECTIVE_BARRIER || c == COLLECTIVE_BCAST ||
                (collective_exchanges(c) && problem.nodes == 1) ||
                (c == COLLECTIVE_SCAN && problem.is_consecutive) ||
                ((c == COLLECTIVE_REDUCE || c == COLLECTIVE_ALLREDUCE) && problem.is_commutative);
            if (!settings.is_selecting)
                CHOOSES(settings, problem, HOST);
            else if (problem.is_inter)
                CHOOSES(settings, problem, INTER);
            else if (fits && !problem.has_users_op && !problem.is_better_by_pmpi &&
                     settings.allows_hierarchy && problem.can_run_own && problem.is_node_aware)
                CHOOSES(settings, problem, HIERARCHICAL);
            else
                CHOOSES(settings, problem, FLAT);
        }
    }
}

TEST(forcing_overrides_all_but_rank_order)
{
    struct plan_settings settings = {.forced = ALGORITHM_HIERARCHICAL, .hierarchy_max_bytes = 1};
    struct plan_problem problem = easy(COLLECTIVE_ALLREDUCE, 1, 8);
    problem.is_node_aware = false;
    CHOOSES(settings, problem, HIERARCHICAL);
    problem.is_commutative = false;
    CHOOSES(settings, problem, FLAT);
    settings.forced = ALGORITHM_BUTTERFLY;
    CHOOSES(settings, problem, BUTTERFLY);
    problem.is_inter = true;
    CHOOSES(settings, problem, INTER);
    settings = defaults;
    settings.forced = ALGORITHM_HOST;
    CHOOSES(settings, easy(COLLECTIVE_BARRIER, 4, 0), HOST);
    settings.forced = ALGORITHM_FLAT;
    CHOOSES(settings, easy(COLLECTIVE_BARRIER, 4, 0), FLAT);
}

TEST(the_first_rule_that_fits_holds_unless_an_algorithm_is_forced)
{
    static const struct rules rules = {
        3,
        {{COLLECTIVE_ALLREDUCE, ALGORITHM_STAR, {4, 4}, {1, 1}, {8, 15}},
         {COLLECTIVE_ALLREDUCE, ALGORITHM_HOST, {0, 8}, {0, 9}, {16, 16}},
         {COLLECTIVE_ALLREDUCE, ALGORITHM_TREE, {4, 5}, {0, 9}, {0, 99}}}};
    struct plan_settings settings = {.rules = &rules};
    struct plan_problem spread = easy(COLLECTIVE_ALLREDUCE, 4, 8);
    spread.nodes = 2;
    CHOOSES(settings, spread, TREE);
    CHOOSES(settings, easy(COLLECTIVE_ALLREDUCE, 4, 7), TREE);
    CHOOSES(settings, easy(COLLECTIVE_ALLREDUCE, 4, 8), STAR);
    CHOOSES(settings, easy(COLLECTIVE_ALLREDUCE, 4, 15), STAR);
    CHOOSES(settings, easy(COLLECTIVE_ALLREDUCE, 4, 16), FLAT);
    CHOOSES(settings, easy(COLLECTIVE_ALLREDUCE, 4, 100), FLAT);
    CHOOSES(settings, easy(COLLECTIVE_ALLREDUCE, 6, 8), FLAT);
    settings.is_selecting = settings.allows_hierarchy = true;
    CHOOSES(settings, easy(COLLECTIVE_ALLREDUCE, 4, 100), HIERARCHICAL);
    CHOOSES(settings, easy(COLLECTIVE_ALLREDUCE, 6, 16), FLAT);
    settings.forced = ALGORITHM_BUTTERFLY;
    CHOOSES(settings, easy(COLLECTIVE_ALLREDUCE, 4, 8), BUTTERFLY);
}

static void check_leaders(struct layout *layout, const int *labels, int root)
{
    const int *leaders = layout_leaders(layout, layout_offset_of(layout, root));
    assert_ptr_equal(leaders, layout_leaders(layout, layout_offset_of(layout, root)));
    assert_int_equal(leaders[layout->node_of[root]], root);
    for (int rank = 0; rank < layout->ranks; rank++) {
        assert_int_equal(labels[leaders[layout->node_of[rank]]], labels[rank]);
        assert_true(layout_leaders(layout, LAYOUT_LAST)[layout->node_of[rank]] >= rank);
    }
}

TEST(layouts_match_their_labels)
{
    for (int trial = 0; trial < 2000; trial++) {
        int ranks = 1 + random_below(12), limit = 1 + random_below(6), labels[12] = {0};
        for (int rank = 0; rank < ranks; rank++)
            labels[rank] = rank > 0 && random_below(2) ? labels[rank - 1] : random_below(limit);
        struct layout layout;
        assert_true(layout_create(ranks, labels, limit, &layout));
        int nodes = 0, runs = 0, widest = 0;
        for (int rank = 0; rank < ranks; rank++) {
            int offset = 0;
            for (int lower = 0; lower < rank; lower++)
                offset += labels[lower] == labels[rank];
            if (offset == 0)
                assert_int_equal(layout.node_of[rank], nodes++);
            runs += rank == 0 || labels[rank] != labels[rank - 1];
            widest = offset < widest ? widest : offset + 1;
            assert_int_equal(layout_offset_of(&layout, rank), offset);
            assert_int_equal(layout_members(&layout, layout.node_of[rank])[offset], rank);
            check_leaders(&layout, labels, rank);
        }
        assert_int_equal(layout.nodes, nodes);
        assert_int_equal(layout.widest, widest);
        assert_int_equal(layout.is_consecutive, runs == nodes);
        layout_clear(&layout);
    }
}

struct run {
    int first, last;
};

static struct run join(struct run own, struct run other, bool is_below)
{
    struct run lower = is_below ? other : own, higher = is_below ? own : other;
    assert_int_equal(lower.last + 1, higher.first);
    return (struct run){lower.first, higher.last};
}

static struct run gather(enum shape shape, int size, int root, int rank, int parent, int levels)
{
    struct kin kin;
    kin_find(shape, size, root, rank, &kin);
    assert_int_equal(kin.parent, parent);
    assert_true(levels > 0 || kin.child_count == 0);
    struct run run = {rank, rank};
    for (int i = 0; i < kin.child_count; i++) {
        int child = kin_child(&kin, i);
        run = join(run, gather(shape, size, root, child, rank, levels - 1), child < rank);
    }
    return run;
}

TEST(stars_and_trees_join_all_ranks_in_order)
{
    for (int size = 1, levels = 0; size <= MOST_RANKS; levels += size++ == 1 << levels) {
        for (int root = 0; root < size; root++) {
            struct run whole = {0, size - 1};
            struct run runs[] = {gather(SHAPE_STAR, size, root, root, NOBODY, 1),
                                 gather(SHAPE_TREE, size, root, root, NOBODY, levels)};
            assert_memory_equal(&runs[0], &whole, sizeof whole);
            assert_memory_equal(&runs[1], &whole, sizeof whole);
        }
    }
    struct kin kin;
    kin_find(SHAPE_TREE, INT32_MAX, 1, 1, &kin);
    assert_int_equal(kin.child_count, 31);
}

TEST(butterflies_join_all_ranks_in_order)
{
    for (int size = 1; size <= MOST_RANKS; size++) {
        struct wings wings[MOST_RANKS];
        struct run runs[MOST_RANKS] = {0}, before[MOST_RANKS];
        for (int rank = 0; rank < size; rank++) {
            wings_find(size, rank, &wings[rank]);
            runs[rank] = (struct run){rank, rank};
            int mate = wings[rank].mate;
            if (mate != NOBODY && !wings[rank].sits_out)
                runs[rank] = join(runs[rank], (struct run){mate, mate}, mate < rank);
        }
        for (int round = 0; round < wings[size - 1].rounds; round++) {
            memcpy(before, runs, sizeof runs);
            for (int rank = 0; rank < size; rank++) {
                if (wings[rank].sits_out)
                    continue;
                int partner = wings[rank].partners[round];
                assert_int_equal(wings[partner].partners[round], rank);
                runs[rank] = join(before[rank], before[partner], partner < rank);
            }
        }
        for (int rank = 0; rank < size; rank++) {
            struct run run = runs[wings[rank].sits_out ? wings[rank].mate : rank];
            assert_true(run.first == 0 && run.last == size - 1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broadcast_follows_its_thresholds),
        cmocka_unit_test(a_cap_includes_its_own_size),
        cmocka_unit_test(each_condition_turns_just_its_collectives_flat),
        cmocka_unit_test(forcing_overrides_all_but_rank_order),
        cmocka_unit_test(the_first_rule_that_fits_holds_unless_an_algorithm_is_forced),
        cmocka_unit_test(layouts_match_their_labels),
        cmocka_unit_test(stars_and_trees_join_all_ranks_in_order),
        cmocka_unit_test(butterflies_join_all_ranks_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
