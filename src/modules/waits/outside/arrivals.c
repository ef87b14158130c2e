#include "modules/waits/outside/arrivals.h"

#include "common/array.h"
#include "common/memory.h"
#include "modules/waits/merge.h"

#include <sys/param.h>

enum {
    MOST_BLAMED = 8
};

static const double least_share_of_blame = 0.1, least_lateness_of_last = 0.8;

static uint64_t beyond_transfer(const struct table_row *row, uint64_t time)
{
    return time - MIN(time, row->figures[FIGURE_SHORTEST_TIME].min);
}

uint64_t arrivals_waiting(const struct table_row *row)
{
    double transfer = (double)row->figures[FIGURE_SHORTEST_TIME].min * row->holders.count;
    return (uint64_t)MIN(MAX((double)row->figures[FIGURE_TIME].sum - transfer, 0), 0x1p62);
}

/* Only some ranks need the others there, so an early rank may leave it as soon as a late one. */
static bool lets_early_ranks_go(const struct table_row *row)
{
    struct cursor name = cursor_over(row->key.name);
    return text_has_item("MPI_Reduce,MPI_Ireduce,MPI_Gather,MPI_Igather,MPI_Gatherv,MPI_Igatherv,"
                         "MPI_Scan,MPI_Iscan,MPI_Exscan,MPI_Iexscan",
                         cursor_string(&name));
}

/* How much later than the earliest rank it has come, over all calls. */
static double lateness_of(const struct table_row *row, const struct rank_figures *rank)
{
    uint64_t shorter = row->figures[FIGURE_TIME].max - rank->of[FIGURE_TIME],
             busier = rank->of[FIGURE_TIME_OUTSIDE] - row->figures[FIGURE_TIME_OUTSIDE].min;
    return (double)(lets_early_ranks_go(row) ? MIN(shorter, busier) : shorter);
}

static bool take_turns(const struct table_row *row)
{
    const struct figure *time = &row->figures[FIGURE_TIME];
    return time->max - time->min <= beyond_transfer(row, time->min);
}

static int last_in_large_job(const struct table_row *row)
{
    return take_turns(row)            ? -1
           : lets_early_ranks_go(row) ? row->figures[FIGURE_TIME_OUTSIDE].max_rank
                                      : row->figures[FIGURE_TIME].min_rank;
}

static double greatest_lateness(const struct table_row *row)
{
    double greatest = 0;
    ARRAY_FOR_EACH(rank, row->ranks, row->rank_count)
        greatest = MAX(greatest, lateness_of(row, rank));
    return greatest;
}

struct rangeset arrivals_last(const struct table_row *row)
{
    struct rangeset last = {0};
    int one = last_in_large_job(row);
    if (!table_row_can_join(row) && one >= 0)
        memory_check(rangeset_add(&last, one, one));
    double greatest = table_row_can_join(row) && !take_turns(row) ? greatest_lateness(row) : 0;
    ARRAY_FOR_EACH(rank, row->ranks, row->rank_count)
        if (greatest > 0 && lateness_of(row, rank) >= least_lateness_of_last * greatest)
            memory_check(rangeset_add(&last, rank->rank, rank->rank));
    return last;
}

struct suspect {
    int rank;
    double weight;
};

static int heaviest_first(const void *a, const void *b)
{
    return array_order_doubles(&((const struct suspect *)b)->weight,
                               &((const struct suspect *)a)->weight);
}

/* What even the latest rank has waited, all have caused in turns. Only the last to come holds the
 * others up, so a little more lateness weighs far more. */
static double weight_of(const struct table_row *row, const struct rank_figures *rank)
{
    double in_turns = (double)beyond_transfer(row, row->figures[FIGURE_TIME].min),
           share = (lateness_of(row, rank) + in_turns + 1) /
                   ((double)row->figures[FIGURE_TIME].max + 1),
           fourth_power = share * share * share * share;
    return fourth_power * fourth_power;
}

void arrivals_blame(const struct table_row *row,
                    void (*add)(struct wait_between wait, void *context), void *context)
{
    const struct figure *time = &row->figures[FIGURE_TIME];
    if (!table_row_can_join(row)) {
        add((struct wait_between){time->max_rank, last_in_large_job(row),
                                  beyond_transfer(row, time->max)},
            context);
        return;
    }
    struct suspect *suspects = memory_array((size_t)row->rank_count, sizeof *suspects);
    for (int i = 0; i < row->rank_count; i++)
        suspects[i] = (struct suspect){row->ranks[i].rank, weight_of(row, &row->ranks[i])};
    qsort(suspects, (size_t)row->rank_count, sizeof *suspects, heaviest_first);
    double but_first = 0;
    for (int i = 1; i < row->rank_count; i++)
        but_first += suspects[i].weight;
    ARRAY_FOR_EACH(rank, row->ranks, row->rank_count) {
        double of_others = rank->rank == suspects->rank
                               ? but_first
                               : but_first + suspects->weight - weight_of(row, rank);
        uint64_t waited = beyond_transfer(row, rank->of[FIGURE_TIME]), left = waited;
        ARRAY_FOR_EACH(suspect, suspects, MIN(row->rank_count, MOST_BLAMED)) {
            if (suspect->rank == rank->rank || of_others <= 0 ||
                suspect->weight < least_share_of_blame * of_others)
                continue;
            uint64_t part = (uint64_t)MIN((double)waited * suspect->weight / of_others,
                                          MIN((double)left, 0x1p62));
            add((struct wait_between){rank->rank, suspect->rank, part}, context);
            left -= MIN(part, left);
        }
        if (left > waited / 100)
            add((struct wait_between){rank->rank, -1, left}, context);
    }
    free(suspects);
}
