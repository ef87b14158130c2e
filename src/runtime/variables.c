#include "runtime/variables.h"

#include "common/clock.h"
#include "common/cvar_names.h"
#include "mpi/mode.h"
#include "mpit/registry/labels.h"

#include <limits.h>

static char output[PATH_MAX], live_directory[PATH_MAX];
static bool quiet, live;
static int rank_limit = DEFAULT_RANK_LIMIT;
static uint64_t failed_dumps;
static _Atomic uint64_t began, paused_before; /* 0 before MPI_Init */
static _Atomic uint64_t held_at;              /* or 0 */

static uint64_t clock_of_job(void)
{
    uint64_t held = held_at;
    return held ? held : clock_nanoseconds();
}

static int read_time_since_init(const struct pvarium_query *query, double *seconds)
{
    (void)query;
    *seconds = began ? clock_to_seconds(clock_of_job() - began) : 0;
    return PVARIUM_OK;
}

static int read_time_paused(const struct pvarium_query *query, double *seconds)
{
    (void)query;
    uint64_t paused = traffic_paused_until(clock_of_job());
    *seconds = began && paused > paused_before ? clock_to_seconds(paused - paused_before) : 0;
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
        "File that rank 0 writes the dump to in MPI_Finalize, or - for standard output. "
        "Empty for no dump. It needs pvarium on every rank. Must be equal on all ranks."),
    PVARIUM_CVAR_INT(PVARIUM_SCOPE_LOCAL, RANK_LIMIT_CVAR, &rank_limit, 0, INT_MAX, NULL,
                     "Up to how many ranks the dump keeps each rank's values and traffic. A larger "
                     "job gets distributions, and traffic by host. Rank 0's value counts."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_ALL_EQ | PVARIUM_BEFORE_INIT, "PVARIUM_LIVE", &live, NULL,
                      "Keep a snapshot of each rank in PVARIUM_LIVE_DIR, and take changes of cvars "
                      "from pvarium set. It needs PVARIUM_OUTPUT. Must be equal on all ranks."),
    PVARIUM_CVAR_STRING(PVARIUM_SCOPE_LOCAL | PVARIUM_BEFORE_INIT, "PVARIUM_LIVE_DIR",
                        live_directory, NULL,
                        "Directory of the live jobs' files. Empty for /dev/shm/pvarium-UID."),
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

void job_start_clock(void)
{
    uint64_t now = clock_nanoseconds();
    paused_before = traffic_paused_until(now);
    began = now;
}

void job_hold_clock(bool is_held)
{
    held_at = is_held ? clock_nanoseconds() : 0;
}

void job_count_failed_dump(void)
{
    pvarium_add(&failed_dumps, 1);
}
