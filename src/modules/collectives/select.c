#include "modules/collectives/select.h"

static bool is_about(const struct rule *rule, const struct plan_problem *problem)
{
    return rule->collective == problem->collective && bounds_hold(rule->ranks, problem->ranks);
}

static bool may_select_own(const struct plan_settings *settings, const struct plan_problem *problem)
{
    return settings->is_selecting && settings->allows_hierarchy && problem->ranks > 1;
}

bool plan_needs_details(const struct plan_settings *settings, const struct plan_problem *problem)
{
    if (problem->is_inter || !collective_has_own(problem->collective))
        return false;
    if (settings->forced != ALGORITHM_AUTO)
        return ALGORITHM_IS_OWN(settings->forced);
    for (int i = 0; settings->rules && i < settings->rules->count; i++)
        if (is_about(&settings->rules->items[i], problem) &&
            ALGORITHM_IS_OWN(settings->rules->items[i].algorithm))
            return true;
    return may_select_own(settings, problem);
}

/* It must keep rank order, and exchanges have only the stage on a node. */
static bool hierarchy_fits(const struct plan_problem *problem)
{
    if (problem->collective == COLLECTIVE_REDUCE || problem->collective == COLLECTIVE_ALLREDUCE)
        return problem->is_commutative;
    if (collective_exchanges(problem->collective))
        return problem->nodes == 1;
    return problem->collective != COLLECTIVE_SCAN || problem->is_consecutive;
}

/* ALGORITHM_AUTO if there is none. */
static enum algorithm named_algorithm(const struct plan_settings *settings,
                                      const struct plan_problem *problem)
{
    for (int i = 0;
         settings->forced == ALGORITHM_AUTO && settings->rules && i < settings->rules->count; i++) {
        const struct rule *rule = &settings->rules->items[i];
        if (is_about(rule, problem) && bounds_hold(rule->nodes, problem->nodes) &&
            bounds_hold(rule->bytes, problem->bytes))
            return ALGORITHM_IS_OWN(rule->algorithm) ? rule->algorithm : ALGORITHM_FLAT;
    }
    return settings->forced;
}

static enum algorithm select_broadcast(const struct plan_settings *settings,
                                       const struct plan_problem *problem)
{
    if (problem->bytes < settings->bcast_short_bytes || problem->ranks < settings->bcast_min_ranks)
        return ALGORITHM_HIERARCHICAL;
    bool is_power_of_two = (problem->ranks & (problem->ranks - 1)) == 0;
    return problem->bytes < settings->bcast_long_bytes && is_power_of_two
               ? ALGORITHM_ROOT_NODE_FIRST
               : ALGORITHM_FLAT;
}

enum algorithm plan_select(const struct plan_settings *settings, const struct plan_problem *problem)
{
    if (!problem->can_run_own || !plan_needs_details(settings, problem))
        return plan_select_pmpi(settings, problem->is_inter);
    enum algorithm named = named_algorithm(settings, problem);
    if (named != ALGORITHM_AUTO)
        return named != ALGORITHM_HIERARCHICAL || hierarchy_fits(problem) ? named : ALGORITHM_FLAT;

    bool is_within_cap =
        settings->hierarchy_max_bytes == 0 || problem->bytes <= settings->hierarchy_max_bytes;
    if (!may_select_own(settings, problem) || !problem->is_node_aware || !is_within_cap ||
        problem->has_users_op || problem->is_better_by_pmpi || !hierarchy_fits(problem))
        return ALGORITHM_FLAT;
    return problem->collective == COLLECTIVE_BCAST ? select_broadcast(settings, problem)
                                                   : ALGORITHM_HIERARCHICAL;
}
