#include "modules/dims/hooks.h"

#include "common/array.h"
#include "common/log.h"
#include "modules/dims/balance.h"
#include "modules/dims/dims.h"
#include "modules/dims/shapes.h"
#include "modules/dims/variables.h"
#include "mpi/guard.h"
#include "mpi/pmpi.h"
#include "mpit/api/state.h"

#include <string.h>

static bool returns_pmpi_grid(void)
{
    int engine = pvarium_load(&dims_variables.engine);
    return engine == DIMS_ENGINE_AUTO ? pmpi.quirks.keeps_own_grid : engine == DIMS_ENGINE_HOST;
}

/* It divides by the product of the fixed entries, which may wrap to 0, and factors 0 for ever. */
static bool is_fatal_to_pmpi(int nnodes, int ndims, const int *dims)
{
    uint32_t product = 1;
    int slots = 0;
    for (int i = 0; i < ndims; i++) {
        product *= dims[i] > 0 ? (uint32_t)dims[i] : 1;
        slots += dims[i] == 0;
    }
    return pmpi.quirks.dies_of_some_grids && (product == 0 || (nnodes == 0 && slots > 1));
}

/* MPI libraries differ in which impossible grids they accept, and programs rely on that. They also
 * differ in the class of the error and in whose handler they call. */
static int leave_fault_to_pmpi(enum dims_fault fault, int nnodes, int ndims, int *dims)
{
    if (fault != DIMS_BAD_ARGUMENT && is_fatal_to_pmpi(nnodes, ndims, dims))
        return pmpi.Dims_create(1, 2, (int[]){2, 0}); /* which raises MPI_ERR_DIMS */

    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    enum guard outer = guard_enter();
    int status = pmpi.Dims_create(nnodes, ndims, dims);
    if (guard_leave(status, outer) && !atomic_flag_test_and_set(&has_warned))
        log_once_per_job("MPI_Dims_create has no grid of %d nodes: %s. This MPI accepts the call, "
                         "and another may not",
                         nnodes, dims_fault_text(fault));
    return status;
}

/* `grid` is ours for the same problem. */
static int ask_pmpi_and_compare(int nnodes, int ndims, int *dims, const struct factors *grid)
{
    int few[32];
    int *ours = ndims <= ARRAY_LENGTH(few) ? few : calloc((size_t)ndims, sizeof *ours);
    if (ours) {
        memcpy(ours, dims, (size_t)ndims * sizeof *ours);
        dims_fill(grid, ndims, ours);
    }
    int status = pmpi.Dims_create(nnodes, ndims, dims);
    if (ours && status == MPI_SUCCESS)
        dims_compare_with_pmpi(ndims, dims, ours);
    if (ours != few)
        free(ours);
    return status;
}

/* No lock is held here, so only other threads can trouble a callback. */
static enum pvarium_safety safety_of_callbacks(void)
{
    int level = mpit_is_threaded() ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE;
    if (pmpi_is_running())
        pmpi.Query_thread(&level);
    return level == MPI_THREAD_MULTIPLE ? PVARIUM_REQUIRE_THREAD_SAFE : PVARIUM_REQUIRE_NONE;
}

/* A bit for each free entry, or none if there are too many to look at. */
static unsigned find_free_entries(int ndims, const int *dims)
{
    unsigned free_entries = 0;
    for (int i = 0; ndims <= SHAPE_MOST_DIMENSIONS && i < ndims; i++)
        free_entries |= (unsigned)(dims[i] == 0) << i;
    return free_entries;
}

static void note_shape(unsigned free_entries, const int *dims)
{
    int chosen[SHAPE_MOST_DIMENSIONS], count = 0;
    for (; free_entries; free_entries &= free_entries - 1)
        chosen[count++] = dims[__builtin_ctz(free_entries)];
    shapes_note(SHAPE_OF_DIMS_CREATE, count, chosen);
}

/* Most grids are ruled out here, for less than the cost of note_shape. */
static bool is_most_lopsided(const struct factors *grid, int slots)
{
    if (grid->count == 0)
        return true;
    uint32_t shortest = grid->count < slots ? 1 : grid->values[0];
    return shapes_is_worst(SHAPE_OF_DIMS_CREATE, grid->values[grid->count - 1], shortest);
}

/* `grid` is ours, for `slots` free entries. */
static int give_grid(int nnodes, int ndims, int *dims, const struct factors *grid, int slots,
                     bool is_theirs)
{
    unsigned free_entries =
        is_theirs || is_most_lopsided(grid, slots) ? find_free_entries(ndims, dims) : 0;
    int status = MPI_SUCCESS;
    if (!is_theirs)
        dims_fill(grid, ndims, dims);
    else if (ndims > 0)
        status = ask_pmpi_and_compare(nnodes, ndims, dims, grid);
    else
        status = pmpi.Dims_create(nnodes, ndims, dims);
    if (status == MPI_SUCCESS && free_entries)
        note_shape(free_entries, dims);
    return status;
}

int dims_create(int nnodes, int ndims, int *dims)
{
    pvarium_add(&dims_variables.calls, 1);
    struct dims_problem problem;
    enum dims_fault fault = dims_pose(nnodes, ndims, dims, &problem);
    bool is_theirs = fault != DIMS_OK || returns_pmpi_grid();

    int status;
    if (fault == DIMS_OK) {
        struct factors grid;
        dims_balance(problem.nodes, problem.slots, &grid);
        status = give_grid(nnodes, ndims, dims, &grid, problem.slots, is_theirs);
    } else {
        status = leave_fault_to_pmpi(fault, nnodes, ndims, dims);
    }

    if (status == MPI_SUCCESS && pvarium_is_heard(&dims_variables.grid_chosen))
        dims_raise_grid_chosen(nnodes, ndims, dims, is_theirs, safety_of_callbacks());
    return status;
}
