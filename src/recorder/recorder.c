/* The recorder: an MPI_T client inside the job that writes the dump. */
#include "client/json_values.h"
#include "client/reading.h"
#include "job/recorder_interface.h"
#include "recorder/connections_section.h"
#include "recorder/gather.h"
#include "recorder/job_section.h"
#include "recorder/sampler.h"
#include "recorder/summary.h"
#include "recorder/tally.h"
#include "recorder/variables_section.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/outfile.h"
#include "util/symbols.h"

#include <stdlib.h>
#include <string.h>

struct recording {
    struct sampler *sampler;
    time_t started;
    uint64_t started_nanoseconds;
    char path[PATH_MAX];
};

static struct recording *start(void)
{
    if (PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}) != MPI_SUCCESS)
        return NULL;
    char *path = raw_value_of_cvar("PVARIUM_OUTPUT");
    struct recording *recording = path ? calloc(1, sizeof *recording) : NULL;
    if (recording) {
        if (outfile_anchor(path, recording->path) != 0)
            snprintf(recording->path, sizeof recording->path, "%s", path);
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

static json_t *build_dump(const struct job_facts *facts, const json_t *tally)
{
    json_t *dump = json_pack("{s:s}", "schema", "pvarium-dump/1");
    json_put(&dump, "job", job_section(facts));
    json_put(&dump, "connections", connections_section(tally, facts->ranks));
    variables_section_put(&dump, tally, facts->ranks);
    return dump;
}

static void save_elsewhere(const char *document, size_t size)
{
    char path[PATH_MAX];
    int error = outfile_write_temporary(document, size, path);
    if (error)
        log_message("cannot save it in the temporary directory either: %s", strerror(error));
    else
        log_message("saved the dump as %s instead", path);
}

static bool is_quiet(void)
{
    int *value = raw_value_of_cvar("PVARIUM_QUIET");
    bool quiet = value && *value;
    free(value);
    return quiet;
}

static bool deliver(const json_t *dump, const char *path)
{
    size_t size;
    char *document = json_to_text(dump, LAYOUT_INDENTED, &size);
    if (!document) {
        log_message("no dump: out of memory");
        return false;
    }
    int error = outfile_write(path, document, size);
    if (!is_quiet())
        summary_print(dump, error ? NULL : path);
    if (error) {
        log_message("cannot write %s: %s", path, strerror(error));
        save_elsewhere(document, size);
    }
    free(document);
    return !error;
}

static bool finish(struct recording *recording, MPI_Comm comm)
{
    if (!recording) {
        json_decref(gather_tallies(NULL, comm));
        log_once_per_job("no dump: the recorder could not start");
        return false;
    }
    int rank;
    struct job_facts facts = {.started = recording->started,
                              .wall_nanoseconds =
                                  clock_nanoseconds() - recording->started_nanoseconds};
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_size(comm, &facts.ranks);
    json_t *tally = gather_tallies(sampler_finish(recording->sampler, rank), comm);

    bool delivered = true;
    if (rank == 0) {
        facts.complete = tally_rank_count(tally) == facts.ranks;
        json_t *dump = build_dump(&facts, tally);
        delivered = deliver(dump, recording->path);
        json_decref(dump);
    }
    json_decref(tally);
    free(recording);
    PMPI_T_finalize();
    return delivered;
}

EXPORTED const struct recorder_interface pvarium_recorder = {.start = start,
                                                             .note_publication = note_publication,
                                                             .note_withdrawal = note_withdrawal,
                                                             .finish = finish};
