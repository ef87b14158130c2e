#include "modules/collectives/choice.h"

#include "common/compiler.h"
#include "modules/collectives/algorithms/algorithms.h"
#include "modules/collectives/arguments.h"
#include "modules/collectives/gpu.h"
#include "modules/collectives/variables.h"
#include "mpi/guard.h"
#include "mpi/world.h"

enum {
    LONG_ALLREDUCE_BYTES = 262144
};

static struct plan_problem pose(enum collective collective, const struct comm_state *state)
{
    return (struct plan_problem){.collective = collective,
                                 .is_inter = state && state->is_inter,
                                 .ranks = state ? state->size : -1,
                                 .bytes = -1};
}

ALWAYS_INLINE void note(const struct plan_settings *settings, const struct plan_problem *problem,
                        enum algorithm algorithm)
{
    coll_count(&coll_counts.chosen[problem->collective][algorithm]);
    if (pvarium_is_heard(&coll_counts.event))
        coll_raise_choice((struct coll_choice){(int)problem->collective, (int)algorithm,
                                               algorithm == settings->forced, problem->ranks,
                                               problem->bytes});
}

void choice_note_pmpi(enum collective collective, MPI_Comm comm)
{
    struct plan_settings settings = coll_plan_settings(collective);
    struct plan_problem problem = pose(collective, choice_state_if_mapped(comm));
    note(&settings, &problem, plan_select_pmpi(&settings, problem.is_inter));
}

/* Leaves `*state` NULL if no rank can map the communicator any more. A rank that merely lacks the
 * memory gets `stand_in`, with which it can tell the others so in coll_state_create. */
static int find_state(MPI_Comm comm, struct comm_state **state, struct comm_state *stand_in)
{
    *state = comm_state_if_known(comm);
    if (*state)
        return MPI_SUCCESS;
    /* This raises the error of an invalid handle, as the collective would. */
    int is_inter, status = pmpi.Comm_test_inter(comm, &is_inter);
    if (!guard_has_succeeded(status))
        return status;
    *state = comm_state_of(comm);
    if (*state || !coll_may_run_own() || !world_has_opener())
        return status;
    /* Without the map it cannot know whether the others expect it there. */
    if (world_has_met_outsiders()) {
        pmpi.Comm_call_errhandler(comm, MPI_ERR_NO_MEM);
        return MPI_ERR_NO_MEM;
    }
    *stand_in = (struct comm_state){.is_inter = is_inter};
    pmpi.Comm_rank(comm, &stand_in->rank);
    pmpi.Comm_size(comm, &stand_in->size);
    *state = stand_in;
    return status;
}

/* As the benchmark `crowded` has found. */
static bool is_better_by_pmpi(const struct plan_problem *problem)
{
    if (problem->collective == COLLECTIVE_BCAST)
        return problem->nodes > 1 && problem->bytes < DEFAULT_BCAST_SHORT_BYTES &&
               pmpi.quirks.broadcasts_by_nodes;
    if (problem->collective == COLLECTIVE_ALLREDUCE)
        return problem->nodes > 1 && problem->bytes >= LONG_ALLREDUCE_BYTES &&
               pmpi.quirks.spreads_long_allreduces;
    return problem->collective == COLLECTIVE_SCAN && problem->nodes > 1 &&
           pmpi.quirks.pipelines_scans;
}

static void add_details(const struct coll_state *coll, const struct task *task,
                        struct plan_problem *problem)
{
    problem->can_run_own = true;
    problem->is_node_aware = coll->layout.widest > 1;
    problem->is_consecutive = coll->layout.is_consecutive;
    problem->is_commutative = task->element->commutes;
    problem->bytes = task_bytes(task);
    problem->nodes = coll->layout.nodes;
    problem->is_better_by_pmpi = is_better_by_pmpi(problem);
    problem->has_users_op = task->element->has_users_op;
}

int choice_carry_out(const struct order *order, struct comm_state *state)
{
    struct plan_settings settings = coll_plan_settings(order->collective);
    struct comm_state stand_in;
    int status = MPI_SUCCESS;
    if (!state && !plan_leaves_to_pmpi(&settings) && order->comm != MPI_COMM_NULL)
        status = find_state(order->comm, &state, &stand_in);
    struct plan_problem problem = pose(order->collective, state);
    bool needs_state =
        state && plan_needs_details(&settings, &problem) && arguments_may_be_legal(order, state);
    if (needs_state && !state->coll)
        status = coll_state_create(order->comm, state, state != &stand_in);
    if (!guard_has_succeeded(status))
        return status;

    struct coll_state *coll = needs_state ? state->coll : NULL;
    struct element element;
    struct task task;
    if (coll && coll->parent &&
        (order->collective == COLLECTIVE_BARRIER || !gpu_leaves_to_pmpi(coll))) {
        status = arguments_to_task(order, coll, &element, &task);
        if (guard == GUARD_FAILED) /* Open MPI raises some errors on MPI_COMM_WORLD */
            return status;
        if (status == MPI_SUCCESS)
            add_details(coll, &task, &problem);
    }
    enum algorithm algorithm = plan_select(&settings, &problem);
    status = ALGORITHM_IS_OWN(algorithm) ? algorithm_run(algorithm, coll, order, &task)
                                         : order_pass_to_pmpi(order);
    if (!guard_has_succeeded(status))
        return status;
    if (!state)
        problem = pose(order->collective, comm_state_of(order->comm));
    note(&settings, &problem, algorithm);
    return status;
}

void choice_prepare_world(void)
{
    struct comm_state *state = coll_may_run_own() ? comm_state_of(MPI_COMM_WORLD) : NULL;
    if (state && state->size > 1)
        coll_state_create(MPI_COMM_WORLD, state, true);
}
