#include "runtime/variables.h"

#include "common/clock.h"
#include "common/cvar_names.h"
#include "mpit/registry/labels.h"
#include "record/record.h"

#include <limits.h>

static char output[PATH_MAX], live_directory[PATH_MAX];
static bool quiet, live = true, has_all_ranks;
static int rank_limit = DEFAULT_RANK_LIMIT;
IN_RECORD static uint64_t failed_dumps;

static int read_time_since_init(const struct pvarium_query *query, double *seconds)
{
    (void)query;
    *seconds = clock_to_seconds(record_elapsed(&record_head, clock_nanoseconds()));
    return PVARIUM_OK;
}

static int read_time_paused(const struct pvarium_query *query, double *seconds)
{
    (void)query;
    *seconds = clock_to_seconds(record_paused(&record_head, clock_nanoseconds()));
    return PVARIUM_OK;
}

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium", NULL, "The variables that pvarium adds."),
    PVARIUM_PVAR(
        PVARIUM_COUNTER | PVARIUM_NO_RESET, "dump_failures", &failed_dumps, "dumps",
        "Dumps that could not be written to PVARIUM_OUTPUT. Only rank 0 knows of a failed write."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_GENERIC, "time_since_init", read_time_since_init, NULL, NULL,
                          "seconds",
                          "Time since the end of MPI_Init. In a dump, it tells which ranks came "
                          "late to MPI_Finalize."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_GENERIC, "time_paused", read_time_paused, NULL, NULL, "seconds",
                          "The part of time_since_init in which PVARIUM_TRAFFIC was off."),
    PVARIUM_CVAR_STRING(
        PVARIUM_SCOPE_ALL_EQ | PVARIUM_BEFORE_INIT, "PVARIUM_OUTPUT", output, NULL,
        "File that the dump is written to when the job ends, or - for standard output. "
        "Empty for no dump. Must be equal on all ranks."),
    PVARIUM_CVAR_INT(PVARIUM_SCOPE_LOCAL, RANK_LIMIT_CVAR, &rank_limit, 0, INT_MAX, NULL,
                     "Up to how many ranks the dump keeps each rank's values and traffic. A larger "
                     "job gets distributions, and traffic by host. Rank 0's value counts."),
    PVARIUM_CVAR_BOOL(
        PVARIUM_SCOPE_ALL_EQ | PVARIUM_BEFORE_INIT, "PVARIUM_LIVE", &live, NULL,
        "Keep each rank's record in PVARIUM_LIVE_DIR, for a dump from any ending and for the "
        "live commands. It needs PVARIUM_OUTPUT. Must be equal on all ranks."),
    PVARIUM_CVAR_STRING(PVARIUM_SCOPE_LOCAL | PVARIUM_BEFORE_INIT, "PVARIUM_LIVE_DIR",
                        live_directory, NULL,
                        "Directory of the live jobs' files. Empty for /dev/shm/pvarium-UID."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_ALL_EQ | PVARIUM_BEFORE_INIT, "PVARIUM_ALL_RANKS",
                      &has_all_ranks, NULL,
                      "Promises that all ranks have pvarium, for a launcher that does not tell. If "
                      "one lacks it, the job hangs. Must be equal on all ranks."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_LOCAL, "PVARIUM_QUIET", &quiet, NULL,
                      "Leave out the summary that rank 0 prints on standard error after a dump."),
};

const struct pvarium_table job_table = PVARIUM_TABLE(OWN_PROVIDER, rows);

const char *job_output(void)
{
    return output;
}

bool job_wants_dump(void)
{
    return output[0] != '\0';
}

bool job_wants_live(void)
{
    return live;
}

bool job_has_all_ranks(void)
{
    return has_all_ranks;
}

bool job_is_quiet(void)
{
    return pvarium_load(&quiet);
}

int job_rank_limit(void)
{
    return pvarium_load(&rank_limit);
}

const char *job_live_directory(void)
{
    return live_directory;
}

void job_count_failed_dump(void)
{
    pvarium_add(&failed_dumps, 1);
}
