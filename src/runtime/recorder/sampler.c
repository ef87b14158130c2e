#include "runtime/recorder/sampler.h"

#include "common/mpi_name.h"
#include "common/scheduler.h"
#include "mpi/comm.h"
#include "mpit/api/state.h"
#include "mpit/api/variables.h"
#include "record/run_files.h"
#include "runtime/modules.h"
#include "runtime/recorder/items.h"
#include "runtime/recorder/journal.h"
#include "runtime/recorder/own_variables.h"
#include "runtime/recorder/pmpi_variables.h"

#include <fcntl.h>
#include <pthread.h>
#include <time.h>
#include <unistd.h>

enum {
    OWN_GROUP,
    PMPI_GROUP
};

/* The MPI_T lock guards it. */
static struct {
    _Atomic pid_t
        process; /* 0 while it does not run. In a forked child, a lock may be taken for good. */
    pthread_mutex_t publishing; /* is taken first */
    struct job job;
    struct job_facts facts;
    char mpi[MPI_NAME_SIZE], host[MPI_MAX_PROCESSOR_NAME], id[96], account[96];
    struct buffer command, changes, parts;
    struct {
        struct buffer descriptions, readings;
        size_t shared_size;
        long long catalog;
    } groups[VARIABLE_GROUPS];
} sampler = {.publishing = PTHREAD_MUTEX_INITIALIZER};

/* From the kernel, since MPI_Init is often given no arguments. */
static void read_command(struct buffer *command)
{
    int fd = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    buffer_read(command, fd);
    close(fd);
    if (command->size > 0 && command->data[command->size - 1] != '\0')
        buffer_put_string(command, "");
}

static void note_facts(const struct job *job)
{
    char version[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    pmpi.Get_library_version(version, &(int){0});
    mpi_name_shorten(version, sampler.mpi);
    if (job->has_world)
        pmpi.Get_processor_name(sampler.host, &(int){0});
    else
        gethostname(sampler.host, sizeof sampler.host - 1);
    scheduler_append_job_id(&TEXT_IN(sampler.id));
    scheduler_append_account(&TEXT_IN(sampler.account));
    buffer_rewind(&sampler.command);
    read_command(&sampler.command);
    sampler.job = *job;
    sampler.facts = (struct job_facts){.ranks = job->size,
                                       .started = time(NULL),
                                       .is_spawned = job->is_spawned,
                                       .token = job->token,
                                       .user = (int)geteuid(),
                                       .cores_per_rank = scheduler_cores_per_rank(),
                                       .id = sampler.id,
                                       .account = sampler.account,
                                       .mpi = sampler.mpi,
                                       .command = buffer_bytes(&sampler.command)};
}

static bool enter(void)
{
    if (sampler.process != getpid())
        return false;
    pthread_mutex_lock(&sampler.publishing);
    mpit_lock();
    return true;
}

static void leave(void)
{
    mpit_unlock();
    pthread_mutex_unlock(&sampler.publishing);
}

static void follow_write(const struct item *cvar)
{
    if (sampler.process != getpid())
        return;
    mpit_lock();
    pmpi_variables_refresh_cvar(cvar);
    mpit_unlock();
}

bool sampler_start(const struct job *job)
{
    note_facts(job);
    /* On the recorder's thread, pvars that are bound to it must find it mapped. */
    if (job->is_live && job->has_world && !comm_state_of(MPI_COMM_WORLD))
        return false;
    mpit_lock();
    own_variables_forget();
    buffer_rewind(&sampler.groups[OWN_GROUP].descriptions);
    bool is_open = items_open(job->size, job->rank_limit);
    mpit_unlock();
    if (!is_open)
        return false;
    sampler.process = getpid();
    mpit_follow_pmpi_writes(follow_write);
    sampler_note_publication();
    sampler_refresh_mpi();
    if (!job->is_live)
        sampler_share_catalogs(NULL, NULL);
    return true;
}

void sampler_stop(void)
{
    if (!enter())
        return;
    sampler.process = 0;
    items_close();
    leave();
}

void sampler_note_publication(void)
{
    if (!enter())
        return;
    own_variables_catch_up(&sampler.job, &sampler.groups[OWN_GROUP].descriptions);
    leave();
}

void sampler_note_withdrawal(const struct pvarium_table *table)
{
    if (!enter())
        return;
    own_variables_keep(table);
    leave();
}

static void refresh_mpi(bool reads_all)
{
    /* Open MPI takes the thread level of its MPI_T for that of all sessions. */
    if (!sampler.job.has_world || !enter())
        return;
    pmpi_variables_refresh(&sampler.groups[PMPI_GROUP].descriptions, reads_all);
    leave();
}

void sampler_refresh_mpi(void)
{
    refresh_mpi(false);
}

void sampler_refresh_all(void)
{
    refresh_mpi(true);
    own_variables_call_libraries(NULL);
}

void sampler_share_catalogs(bool (*share)(long long number, struct bytes descriptions,
                                          void *context),
                            void *context)
{
    mpit_lock();
    for (int i = 0; i < VARIABLE_GROUPS; i++) {
        struct bytes descriptions = buffer_bytes(&sampler.groups[i].descriptions);
        long long number = run_dir_number_of_catalog(descriptions);
        bool is_shared = !share || share(number, descriptions, context);
        sampler.groups[i].catalog = is_shared ? number : 0;
        sampler.groups[i].shared_size = is_shared ? descriptions.size : 0;
    }
    mpit_unlock();
}

const struct catalog *sampler_find_catalog(uint64_t number, void *arena)
{
    int group = (uint64_t)sampler.groups[OWN_GROUP].catalog == number ? OWN_GROUP : PMPI_GROUP;
    struct catalog *catalog = arena_take(arena, sizeof *catalog);
    catalog_decode(
        (struct bytes){sampler.groups[group].descriptions.data, sampler.groups[group].shared_size},
        catalog, arena);
    return catalog;
}

static struct bytes fill(struct buffer *buffer, void (*put)(struct buffer *), struct buffer *sample)
{
    buffer_rewind(buffer);
    put(buffer);
    sample->has_failed |= buffer->has_failed;
    return buffer_bytes(buffer);
}

static void put_parts(struct buffer *parts)
{
    for (const struct named_module *each = modules; each->name; each++) {
        buffer_put_string(parts, each->name);
        size_t beginning = buffer_begin_bytes(parts);
        if (each->module->sample)
            each->module->sample(parts);
        buffer_end_bytes(parts, beginning);
    }
}

/* The journal comes first, so that the cvars show every change that it says was made. */
void sampler_take(struct buffer *sample)
{
    static void (*const put_readings[])(struct buffer *) = {
        [OWN_GROUP] = own_variables_put_readings, [PMPI_GROUP] = pmpi_variables_put_readings};
    buffer_rewind(sample);
    mpit_lock();
    sample->has_failed = sampler.process == 0 || sampler.command.has_failed;
    struct sample taken = {.job = sampler.facts,
                           .host = sampler.host,
                           .changes = fill(&sampler.changes, journal_put, sample)};
    for (int i = 0; i < VARIABLE_GROUPS; i++) {
        struct cursor descriptions = cursor_over(buffer_bytes(&sampler.groups[i].descriptions));
        sample->has_failed |= sampler.groups[i].descriptions.has_failed;
        cursor_take(&descriptions, sampler.groups[i].shared_size);
        taken.groups[i] =
            (struct variable_group){(uint64_t)sampler.groups[i].catalog, descriptions.rest,
                                    fill(&sampler.groups[i].readings, put_readings[i], sample)};
    }
    taken.parts = fill(&sampler.parts, put_parts, sample);
    sample_put(sample, &taken);
    mpit_unlock();
}
