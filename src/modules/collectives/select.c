#include "modules/collectives/select.h"

bool plan_needs_details(const struct plan_rules *rules, const struct plan_problem *problem)
{
    if (problem->is_inter || problem->collective >= COLLECTIVES_WITH_OWN)
        return false;
    if (rules->forced != ALGORITHM_AUTO)
        return ALGORITHM_IS_OWN(rules->forced);
    return rules->is_selecting && rules->allows_hierarchy && problem->ranks > 1;
}

static bool hierarchy_keeps_order(const struct plan_problem *problem)
{
    if (problem->collective == COLLECTIVE_REDUCE || problem->collective == COLLECTIVE_ALLREDUCE)
        return problem->is_commutative;
    return problem->collective != COLLECTIVE_SCAN || problem->is_consecutive;
}

static enum algorithm select_broadcast(const struct plan_rules *rules,
                                       const struct plan_problem *problem)
{
    if (problem->bytes < rules->bcast_short_bytes || problem->ranks < rules->bcast_min_ranks)
        return ALGORITHM_HIERARCHICAL;
    bool is_power_of_two = (problem->ranks & (problem->ranks - 1)) == 0;
    return problem->bytes < rules->bcast_long_bytes && is_power_of_two ? ALGORITHM_ROOT_NODE_FIRST
                                                                       : ALGORITHM_FLAT;
}

enum algorithm plan_select(const struct plan_rules *rules, const struct plan_problem *problem)
{
    if (!problem->can_run_own || !plan_needs_details(rules, problem))
        return plan_select_pmpi(rules, problem->is_inter);
    if (rules->forced != ALGORITHM_AUTO)
        return rules->forced != ALGORITHM_HIERARCHICAL || hierarchy_keeps_order(problem)
                   ? rules->forced
                   : ALGORITHM_FLAT;

    bool is_within_cap =
        rules->hierarchy_max_bytes == 0 || problem->bytes <= rules->hierarchy_max_bytes;
    if (!problem->is_node_aware || !is_within_cap || !hierarchy_keeps_order(problem))
        return ALGORITHM_FLAT;
    return problem->collective == COLLECTIVE_BCAST ? select_broadcast(rules, problem)
                                                   : ALGORITHM_HIERARCHICAL;
}
