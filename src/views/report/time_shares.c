#include "views/report/time_shares.h"

#include "profile/dump/json_values.h"
#include "profile/dump/pvars.h"

#include <sys/param.h>

/* A dump of an older release may have more time in MPI than there was. */
static double bound_on_rank(const struct time_shares *shares, int rank)
{
    double in_mpi = dump_pvar_on_rank(shares->mpi_time, rank);
    double counted = dump_pvar_on_rank(shares->time_since_init, rank);
    double paused = dump_pvar_on_rank(shares->time_paused, rank);
    return counted < 0 ? in_mpi : MIN(in_mpi, counted - MAX(paused, 0));
}

static double bounded_sum(const struct time_shares *shares, const json_t *timer, double most)
{
    int ranks = (int)json_array_size(json_object_get(timer, "per_rank"));
    double sum = ranks > 0 ? 0 : dump_pvar_figure(timer, "sum");
    for (int rank = 0; rank < ranks; rank++) {
        double seconds = dump_pvar_on_rank(timer, rank), bound = bound_on_rank(shares, rank);
        sum += MAX(MIN(seconds, bound), 0);
    }
    return MIN(sum, most);
}

static double sum_of_functions(const struct dump *dump)
{
    double sum = 0;
    size_t index;
    const json_t *pvar;
    json_array_foreach(dump->pvars, index, pvar)
        sum += dump_pvar_times_function(pvar) ? dump_pvar_figure(pvar, "sum") : 0;
    return sum;
}

struct time_shares time_shares_of(const struct dump *dump)
{
    const json_t *job = dump->job;
    struct time_shares shares = {.elapsed = json_number_at(job, "rank_seconds"),
                                 .mpi_time = dump_own_pvar(dump, "mpi_time"),
                                 .time_since_init = dump_own_pvar(dump, "time_since_init"),
                                 .time_paused = dump_own_pvar(dump, "time_paused")};
    if (!json_object_get(job, "rank_seconds"))
        shares.elapsed = json_number_at(job, "wall_seconds") * json_number_at(job, "ranks");
    shares.counted = MAX(shares.elapsed - dump_pvar_figure(shares.time_paused, "sum"), 0);
    shares.in_mpi = bounded_sum(&shares, shares.mpi_time, shares.counted);
    shares.calls_overlap = sum_of_functions(dump) > shares.in_mpi + 0.01 * shares.counted;
    return shares;
}

double time_shares_part(const struct time_shares *shares, const json_t *timer)
{
    return bounded_sum(shares, timer, shares->in_mpi);
}
