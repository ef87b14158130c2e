#include "runtime/recorder/dump.h"

#include "common/clock.h"
#include "common/log.h"
#include "common/older_dumps.h"
#include "common/outfile.h"
#include "common/outname.h"
#include "common/spawn.h"
#include "common/streams.h"
#include "modules/transport/map.h"
#include "modules/transport/merge.h"
#include "modules/transport/variables.h"
#include "record/record.h"
#include "runtime/modules.h"
#include "runtime/recorder/gathering.h"
#include "runtime/recorder/sampler.h"
#include "runtime/shortage.h"
#include "runtime/variables.h"

#include <errno.h>
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WRITER "pvarium-writer"

static struct {
    double process_start;
    _Atomic pid_t process; /* 0 unless between start and finish */
    char path[PATH_MAX];
} dump;

void dump_set_older_aside(void)
{
    int rank;
    char path[PATH_MAX];
    pmpi.Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0 && outfile_anchor(job_output(), path) == 0 && !older_dump_set_aside(path))
        log_message("%s is another job's dump, and cannot be moved out of the way", path);
}

bool dump_start(const struct job *job)
{
    if (outfile_anchor(job_output(), dump.path) != 0)
        text_append(&TEXT_IN(dump.path), "%s", job_output());
    dump.process = getpid();
    return sampler_start(job);
}

/* Both places are relative to the library, so an installation can be moved. */
static void locate_writer(char path[PATH_MAX])
{
    char directory[PATH_MAX] = "", built[PATH_MAX];
    symbols_own_directory(directory);
    text_append(&(struct text){path, PATH_MAX, 0}, "%s/" PKGLIBEXECDIR_FROM_LIBDIR "/" WRITER,
                directory);
    text_append(&TEXT_IN(built), "%s/../" WRITER, directory);
    if (access(path, F_OK) != 0 && access(built, F_OK) == 0)
        memcpy(path, built, PATH_MAX);
}

/* Returns its exit status, or -1 after it has said why there is none. */
static int run_writer(char **arguments, struct bytes profile, const char *loss)
{
    char path[PATH_MAX], reason[128];
    locate_writer(path);
    arguments[0] = path;
    int status = spawn_unseen(arguments, profile, &TEXT_IN(reason));
    if (status < 0)
        log_message("%s: cannot run %s: %s", loss, path, reason);
    return status;
}

/* A spawned job inherits its parent's PVARIUM_OUTPUT, or may. */
static bool name_sibling(char sibling[PATH_MAX])
{
    int error = outfile_name_sibling(dump.path, "spawned", sibling);
    if (error)
        log_message("no dump of this spawned job beside %s: %s", dump.path,
                    error == ESPIPE ? "that is not a file" : strerror(error));
    return !error;
}

/* Returns whether the dump is where it was asked for. */
static bool deliver(const struct job *job, struct bytes profile)
{
    char sibling[PATH_MAX], saved[PATH_MAX], replaces_before[32];
    if (job->is_spawned && !name_sibling(sibling))
        return false;
    text_append(&TEXT_IN(replaces_before), "%f",
                job->is_spawned || outname_is_generic(job_output()) ? 0 : dump.process_start);
    if (outfile_descriptor(dump.path) == STDOUT_FILENO)
        fflush(stdout);
    char *arguments[] = {NULL,
                         "dump",
                         job->is_spawned ? sibling : dump.path,
                         replaces_before,
                         job_is_quiet() ? "quiet" : NULL,
                         NULL};
    int status = run_writer(arguments, profile, "no dump");
    if (status < 0 && outfile_write_temporary(profile.data, profile.size, ".profile", saved) == 0)
        log_message("saved the figures, which " WRITER " dump FILE <%s makes a dump of", saved);
    return status == 0;
}

static bool read_own_record(struct rank_values *values, struct record_copy *copy,
                            struct arena *arena)
{
    static jmp_buf escape;
    arena->escape = &escape;
    if (setjmp(escape) != 0)
        return false;
    sampler_refresh_all();
    sampler_take(&copy->sample);
    sampler_stop();
    if (copy->sample.has_failed || !record_copy_memory(copy, record_regions()))
        return false;
    copy->now = record_head.ending;
    return rank_values_read(values, copy, (struct catalog_source){sampler_find_catalog, arena},
                            arena);
}

void dump_finish(const struct job *job)
{
    dump.process = 0;
    for (const struct named_module *each = modules; each->name; each++)
        if (each->module->end)
            each->module->end(job);

    struct record_copy copy = {0};
    struct arena arena = {0};
    struct rank_values values;
    bool has_values = read_own_record(&values, &copy, &arena) && !shortage_has_struck();
    if (!has_values)
        log_with_rank("has been out of memory, so it has no sound figures for the dump");
    record_copy_clear(&copy);

    struct buffer profile = {0};
    gather_values(job, has_values ? &values : NULL, &profile);
    arena_clear(&arena);
    bool is_whole = has_values && buffer_bytes(&profile).size > 0;
    if (job->team.place == 0 && !is_whole)
        log_message("no dump: %s", has_values ? "out of memory" : "rank 0 could not record");
    if (job->team.place == 0 && !(is_whole && deliver(job, buffer_bytes(&profile))))
        job_count_failed_dump();
    buffer_clear(&profile);
}

void dump_display_map(const struct job *job)
{
    struct buffer part = {0}, profile = {0};
    transport_module.sample(&part);
    gather_part(job, &transport_merge, buffer_bytes(&part), &profile);
    char most_hosts[16];
    text_append(&TEXT_IN(most_hosts), "%d", map_most_hosts());
    if (job->team.place == 0)
        run_writer((char *[]){NULL, "map", most_hosts, NULL}, buffer_bytes(&profile),
                   "no display of the map");
    buffer_clear(&part);
    buffer_clear(&profile);
}

__attribute__((constructor)) static void note_start(void)
{
    dump.process_start = clock_wall_seconds();
    const char *output = getenv("PVARIUM_OUTPUT");
    int fd = output ? outfile_descriptor(output) : -1;
    if (fd >= 0)
        streams_note(fd);
}

__attribute__((destructor)) static void explain_missing_dump(void)
{
    if (dump.process != 0 && dump.process == getpid())
        log_once_per_job("no dump: the program ended without MPI_Finalize%s",
                         job_wants_live() ? ". See pvarium snapshot" : "");
}
