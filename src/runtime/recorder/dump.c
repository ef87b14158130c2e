#include "runtime/recorder/dump.h"

#include "common/log.h"
#include "common/older_dumps.h"
#include "common/outfile.h"
#include "common/outname.h"
#include "common/spawn.h"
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
    char name[PATH_MAX], path[PATH_MAX]; /* before and after patterns are expanded */
    char replaces_before[32];
    bool has_directories;
} dump;

void dump_set_older_aside(void)
{
    char path[PATH_MAX];
    if (outfile_anchor(job_output(), path) == 0 && !older_dump_set_aside(path))
        log_message("%s is another job's dump, and cannot be moved out of the way", path);
}

/* A spawned job inherits its parent's PVARIUM_OUTPUT, or may. */
static void take_name_of_sibling(void)
{
    char sibling[PATH_MAX];
    int error = outfile_name_sibling(dump.path, "spawned", sibling);
    if (error)
        log_once_per_job("no dump of this spawned job beside %s: %s", dump.path,
                         error == ESPIPE ? "that is not a file" : strerror(error));
    text_append(&TEXT_IN(dump.path), "%s", error ? "" : sibling);
}

bool dump_start(const struct job *job)
{
    if (outfile_anchor_name(job_output(), dump.name) != 0)
        text_append(&TEXT_IN(dump.name), "%s", job_output());
    outname_expand(dump.name, &TEXT_IN(dump.path));
    if (job->is_spawned)
        take_name_of_sibling();
    text_append(&TEXT_IN(dump.replaces_before), "%f",
                job->is_spawned || outname_is_generic(job_output()) ? 0
                                                                    : pmpi.loader->process_start);
    return sampler_start(job);
}

bool dump_has_path(void)
{
    return *dump.path;
}

void dump_make_directories(void)
{
    char reason[PATH_MAX], name[NAME_MAX + 1];
    if (!dump.has_directories && !outname_make_directories(dump.name, &TEXT_IN(reason))) {
        text_append(&TEXT_IN(name), "%s", basename(dump.path));
        text_append(&TEXT_IN(dump.path), "%s/%s", outfile_temporary_directory(), name);
        text_append(&TEXT_IN(dump.replaces_before), "0");
        log_once_per_job("%s, so the dump will be %s", reason, dump.path);
    }
    dump.has_directories = true;
}

void dump_describe_delivery(char *arguments[4])
{
    arguments[0] = dump.path;
    arguments[1] = dump.replaces_before;
    arguments[2] = job_is_quiet() ? "quiet" : NULL;
    arguments[3] = NULL;
}

/* Returns its exit status, or -1 after it has said why there is none. */
static int run_writer(char **arguments, struct bytes profile, const char *loss)
{
    char path[PATH_MAX], reason[128];
    pmpi.loader->locate(WRITER, path);
    arguments[0] = path;
    int status = spawn_unseen(arguments, profile, &TEXT_IN(reason));
    if (status < 0)
        log_message("%s: cannot run %s: %s", loss, path, reason);
    return status;
}

/* Returns whether the dump is where it was asked for. */
static bool deliver(struct bytes profile)
{
    char saved[PATH_MAX], *arguments[6] = {NULL, "dump"};
    if (!dump_has_path())
        return false;
    if (outfile_descriptor(dump.path) == STDOUT_FILENO)
        fflush(stdout);
    dump_make_directories();
    dump_describe_delivery(arguments + 2);
    int status = run_writer(arguments, profile, "no dump");
    if (status < 0 && outfile_write_temporary(profile.data, profile.size, ".profile", saved) == 0)
        log_message("saved the figures, which " WRITER " dump FILE <%s makes a dump of", saved);
    return status == 0;
}

static bool read_own_record(struct rank_values *values, struct record_copy *copy,
                            struct arena *arena)
{
    sampler_refresh_all();
    sampler_take(&copy->sample);
    sampler_stop();
    const struct pages pages = record_pages();
    if (copy->sample.has_failed || !record_copy_memory(copy, &pages))
        return false;
    copy->now = record_head.ending;
    return rank_values_read(values, copy, (struct catalog_source){sampler_find_catalog, arena},
                            arena);
}

static bool read_unless_memory_fails(struct rank_values *values, struct record_copy *copy,
                                     struct arena *arena)
{
    static jmp_buf escape;
    arena->escape = &escape;
    if (setjmp(escape) != 0)
        return false;
    return read_own_record(values, copy, arena);
}

bool dump_finish(const struct job *job)
{
    for (const struct named_module *each = modules; each->name; each++)
        if (each->module->end)
            each->module->end(job);

    struct record_copy copy = {0};
    struct arena arena = {0};
    struct rank_values values;
    bool has_values = read_unless_memory_fails(&values, &copy, &arena) && !shortage_has_struck();
    if (!has_values)
        log_with_rank("has been out of memory, so it has no sound figures for the dump");
    record_copy_clear(&copy);

    struct buffer profile = {0};
    gather_values(job, has_values ? &values : NULL, &profile);
    arena_clear(&arena);
    bool is_whole = has_values && buffer_bytes(&profile).size > 0;
    if (job->team.place == 0 && !is_whole)
        log_message("no dump: %s", has_values ? "out of memory" : "rank 0 could not record");
    if (job->team.place == 0 && !(is_whole && deliver(buffer_bytes(&profile))))
        job_count_failed_dump();
    buffer_clear(&profile);
    return job->team.place == 0;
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
