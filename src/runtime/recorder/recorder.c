/* The recorder: an MPI_T client inside the job that writes the dump. */
#include "common/clock.h"
#include "common/compiler.h"
#include "common/json_values.h"
#include "common/log.h"
#include "common/outfile.h"
#include "common/outname.h"
#include "mpit/client/reading.h"
#include "profile/document/contribution.h"
#include "profile/document/delivery.h"
#include "profile/document/document.h"
#include "profile/document/rank_time.h"
#include "profile/document/tally.h"
#include "runtime/recorder/contacts.h"
#include "runtime/recorder/exchange.h"
#include "runtime/recorder/job_section.h"
#include "runtime/recorder/map_display.h"
#include "runtime/recorder/recording.h"
#include "runtime/recorder_interface.h"

#include <stdlib.h>
#include <string.h>

static bool has_parent(void)
{
    MPI_Comm parent;
    return PMPI_Comm_get_parent(&parent) == MPI_SUCCESS && parent != MPI_COMM_NULL;
}

static struct recording *start(double process_start)
{
    if (PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}) != MPI_SUCCESS)
        return NULL;
    char *path = raw_value_of_cvar("PVARIUM_OUTPUT");
    struct recording *recording = path ? calloc(1, sizeof *recording) : NULL;
    if (recording) {
        if (outfile_anchor(path, recording->path) != 0)
            snprintf(recording->path, sizeof recording->path, "%s", path);
        recording->replaces_before = outname_is_generic(path) ? 0 : process_start;
        recording->is_spawned = has_parent();
        recording->sampler = sampler_start();
        recording->started = time(NULL);
        recording->started_nanoseconds = clock_nanoseconds();
    } else {
        PMPI_T_finalize();
    }
    free(path);
    return recording;
}

static void note_publication(struct recording *recording)
{
    if (recording->sampler)
        sampler_catch_up(recording->sampler);
}

static void note_withdrawal(struct recording *recording, const char *provider)
{
    if (recording->sampler)
        sampler_keep_values(recording->sampler, provider);
}

/* Returns the merged contribution on the first rank. */
static json_t *contribution_to_root(struct recording *recording,
                                    const struct participants *participants)
{
    struct sampling sampling = {.keeps_zeros = integer_of_cvar("PVARIUM_DUMP_ALL", false)};
    PMPI_Comm_rank(participants->comm, &sampling.rank);
    json_t *tally = sampler_finish(recording->sampler, sampling);
    struct traffic_rows rows;
    if (!contacts_read_traffic(&rows))
        json_drop(&tally);
    double seconds = rank_time_in(tally, sampling.rank).elapsed;
    json_t *contribution =
        contribution_of_rank(sampling.rank, tally, contacts_read_communicators(),
                             recording->changes ? recording->changes : json_object(), seconds);
    return exchange_contributions(contribution, &rows, participants);
}

static bool finish(struct recording *recording, const struct participants *participants)
{
    if (!recording) {
        json_decref(exchange_contributions(NULL, &(struct traffic_rows){0}, participants));
        log_once_per_job("no dump: rank 0 could not record");
        return false;
    }
    struct job_facts facts = {.started = recording->started, .is_spawned = recording->is_spawned};
    json_t *contribution = contribution_to_root(recording, participants);
    int rank;
    PMPI_Comm_rank(participants->comm, &rank);
    bool delivered = true;
    if (rank == participants->ranks.ranges->first) {
        PMPI_Comm_size(participants->comm, &facts.ranks);
        facts.complete = tally_rank_count(contribution) == facts.ranks;
        json_t *dump = document_build(job_section(&facts), contribution);
        json_decref(contribution);
        struct delivery delivery = {recording->path, recording->replaces_before,
                                    integer_of_cvar("PVARIUM_QUIET", false)};
        delivered = (facts.is_spawned ? deliver_beside_parents : deliver)(dump, delivery);
        json_decref(dump);
    }
    free(recording);
    PMPI_T_finalize();
    return delivered;
}

EXPORTED const struct recorder_interface pvarium_recorder = {.streams_at_start = &streams_at_start,
                                                             .start = start,
                                                             .note_publication = note_publication,
                                                             .note_withdrawal = note_withdrawal,
                                                             .finish = finish,
                                                             .display_map = map_display_print};
