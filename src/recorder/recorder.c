/* The recorder: an MPI_T client inside the job that writes the dump. */
#include "client/json_values.h"
#include "client/reading.h"
#include "job/recorder_interface.h"
#include "recorder/contacts.h"
#include "recorder/document.h"
#include "recorder/gather.h"
#include "recorder/map_display.h"
#include "recorder/recording.h"
#include "recorder/report.h"
#include "recorder/summary.h"
#include "recorder/tally.h"
#include "util/clock.h"
#include "util/log.h"
#include "util/outfile.h"
#include "util/symbols.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool has_parent(void)
{
    MPI_Comm parent;
    return PMPI_Comm_get_parent(&parent) == MPI_SUCCESS && parent != MPI_COMM_NULL;
}

static struct recording *start(void)
{
    if (PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}) != MPI_SUCCESS)
        return NULL;
    char *path = raw_value_of_cvar("PVARIUM_OUTPUT");
    struct recording *recording = path ? calloc(1, sizeof *recording) : NULL;
    if (recording) {
        if (outfile_anchor(path, recording->path) != 0)
            snprintf(recording->path, sizeof recording->path, "%s", path);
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

static void save_elsewhere(const char *document, size_t size)
{
    char path[PATH_MAX];
    int error = outfile_write_temporary(document, size, path);
    if (error)
        log_message("cannot save it in the temporary directory either: %s", strerror(error));
    else
        log_message("saved the dump as %s instead", path);
}

static bool is_true(const char *cvar)
{
    int *value = raw_value_of_cvar(cvar);
    bool truth = value && *value;
    free(value);
    return truth;
}

static bool deliver(const json_t *dump, const char *path)
{
    size_t size;
    char *document = json_to_text(dump, LAYOUT_INDENTED, &size);
    if (!document) {
        log_message("no dump: out of memory");
        return false;
    }
    /* Open MPI 5's launcher moves a part of a line into standard error if that is written next. */
    bool is_quiet = is_true("PVARIUM_QUIET"), summary_is_first = strcmp(path, "-") == 0;
    if (!is_quiet && summary_is_first)
        summary_print(dump, path);
    int error = outfile_write(path, document, size);
    if (!is_quiet && !summary_is_first)
        summary_print(dump, error ? NULL : path);
    if (error) {
        log_message("cannot write %s: %s", path, strerror(error));
        save_elsewhere(document, size);
    }
    free(document);
    return !error;
}

/* A spawned job inherits its parent's PVARIUM_OUTPUT, or may. */
static bool deliver_beside_parents(const json_t *dump, const char *parents_path)
{
    char path[PATH_MAX];
    int error = outfile_name_sibling(parents_path, "spawned", path);
    if (error)
        log_message("no dump of this spawned job beside %s: %s", parents_path,
                    error == ESPIPE ? "that is not a file" : strerror(error));
    return !error && deliver(dump, path);
}

static bool finish(struct recording *recording, MPI_Comm comm)
{
    if (!recording) {
        json_decref(gather_reports(NULL, report_merge, comm));
        log_once_per_job("no dump: the recorder could not start");
        return false;
    }
    struct job_facts facts = {.started = recording->started,
                              .is_spawned = recording->is_spawned,
                              .wall_nanoseconds =
                                  clock_nanoseconds() - recording->started_nanoseconds};
    struct sampling sampling = {.keeps_zeros = is_true("PVARIUM_DUMP_ALL")};
    PMPI_Comm_rank(comm, &sampling.rank);
    PMPI_Comm_size(comm, &sampling.ranks);
    json_t *tally = sampler_finish(recording->sampler, sampling);
    json_t *contacts = contacts_of_rank(sampling.rank);
    json_t *report =
        report_of_rank(tally, contacts, recording->changes ? recording->changes : json_object(),
                       clock_to_seconds(facts.wall_nanoseconds));
    json_decref(contacts);
    report = gather_reports(report, report_merge, comm);

    bool delivered = true;
    if (sampling.rank == 0) {
        facts.ranks = sampling.ranks;
        facts.complete = tally_rank_count(report) == facts.ranks;
        facts.rank_seconds = report_rank_seconds(report);
        json_t *dump = document_build(job_section(&facts), report);
        delivered = (facts.is_spawned ? deliver_beside_parents : deliver)(dump, recording->path);
        json_decref(dump);
    }
    json_decref(report);
    free(recording);
    PMPI_T_finalize();
    return delivered;
}

EXPORTED const struct recorder_interface pvarium_recorder = {.start = start,
                                                             .note_publication = note_publication,
                                                             .note_withdrawal = note_withdrawal,
                                                             .finish = finish,
                                                             .display_map = map_display_print};
