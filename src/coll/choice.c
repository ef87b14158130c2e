#include "coll/choice.h"

#include "coll/algorithms.h"
#include "coll/arguments.h"
#include "coll/variables.h"
#include "comm/world.h"
#include "traffic/guard.h"
#include "util/compiler.h"

static struct plan_problem pose(enum collective collective, const struct comm_state *state)
{
    return (struct plan_problem){.collective = collective,
                                 .is_inter = state && state->is_inter,
                                 .ranks = state ? state->size : -1,
                                 .bytes = -1};
}

ALWAYS_INLINE void note(const struct plan_rules *rules, const struct plan_problem *problem,
                        enum algorithm algorithm)
{
    coll_count(&coll_counts.chosen[problem->collective][algorithm]);
    if (pvarium_is_heard(&coll_counts.event))
        coll_raise_choice((struct coll_choice){(int)problem->collective, (int)algorithm,
                                               algorithm == rules->forced, problem->ranks,
                                               problem->bytes});
}

void choice_note_hosts(enum collective collective, MPI_Comm comm)
{
    struct plan_rules rules = coll_rules(collective);
    struct plan_problem problem = pose(collective, choice_state_if_mapped(comm));
    note(&rules, &problem, plan_select_hosts(&rules, problem.is_inter));
}

/* Leaves `*state` NULL if no rank can map the communicator any more. A rank that merely lacks the
 * memory gets `stand_in`, with which it can tell the others so in site_create. */
static int find_state(MPI_Comm comm, struct comm_state **state, struct comm_state *stand_in)
{
    *state = comm_state_if_known(comm);
    if (*state)
        return MPI_SUCCESS;
    /* This raises the error of an invalid handle, as the collective would. */
    int is_inter, status = host.Comm_test_inter(comm, &is_inter);
    if (!guard_has_succeeded(status))
        return status;
    *state = comm_state_of(comm);
    if (*state || !coll_may_run_own() || !world_has_opener())
        return status;
    /* Without the map it cannot know whether the others expect it there. */
    if (world_has_met_outsiders()) {
        host.Comm_call_errhandler(comm, MPI_ERR_NO_MEM);
        return MPI_ERR_NO_MEM;
    }
    *stand_in = (struct comm_state){.is_inter = is_inter};
    host.Comm_rank(comm, &stand_in->rank);
    host.Comm_size(comm, &stand_in->size);
    *state = stand_in;
    return status;
}

static void add_details(const struct site *site, const struct task *task,
                        struct plan_problem *problem)
{
    problem->can_run_own = true;
    problem->is_node_aware = site->layout.widest > 1;
    problem->is_consecutive = site->layout.is_consecutive;
    problem->is_commutative = task->element->commutes;
    problem->bytes = task_bytes(task);
}

int choice_carry_out(const struct order *order, struct comm_state *state)
{
    struct plan_rules rules = coll_rules(order->collective);
    struct comm_state stand_in;
    int status = MPI_SUCCESS;
    if (!state && !plan_leaves_to_host(&rules) && order->comm != MPI_COMM_NULL)
        status = find_state(order->comm, &state, &stand_in);
    struct plan_problem problem = pose(order->collective, state);
    bool needs_site =
        state && plan_needs_details(&rules, &problem) && arguments_may_be_legal(order, state);
    if (needs_site && !state->site)
        status = site_create(order->comm, state, state != &stand_in);
    if (!guard_has_succeeded(status))
        return status;

    struct site *site = needs_site ? state->site : NULL;
    struct element element;
    struct task task;
    if (site && site->parent) {
        status = arguments_to_task(order, site, &element, &task);
        if (guard == GUARD_FAILED) /* Open MPI raises some errors on MPI_COMM_WORLD */
            return status;
        if (status == MPI_SUCCESS)
            add_details(site, &task, &problem);
    }
    enum algorithm algorithm = plan_select(&rules, &problem);
    status = ALGORITHM_IS_OWN(algorithm) ? algorithm_run(algorithm, site, order, &task)
                                         : order_pass_to_host(order);
    if (!guard_has_succeeded(status))
        return status;
    if (!state)
        problem = pose(order->collective, comm_state_of(order->comm));
    note(&rules, &problem, algorithm);
    return status;
}

void choice_prepare_world(void)
{
    struct comm_state *state = coll_may_run_own() ? comm_state_of(MPI_COMM_WORLD) : NULL;
    if (state && state->size > 1)
        site_create(MPI_COMM_WORLD, state, true);
}
