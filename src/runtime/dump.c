#include "runtime/dump.h"

#include "common/clock.h"
#include "common/log.h"
#include "common/older_dumps.h"
#include "common/outfile.h"
#include "common/symbols.h"
#include "mpit/api/state.h"
#include "runtime/shortage.h"
#include "runtime/variables.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    void *library;
    const struct recorder_interface *recorder;
    struct recording *recording;
    double process_start;
    _Atomic pid_t recording_process; /* 0 unless between start and finish */
    pthread_mutex_t lock;            /* libraries publish from any thread */
} dump = {.lock = PTHREAD_MUTEX_INITIALIZER};

void dump_set_older_aside(void)
{
    int rank;
    char path[PATH_MAX];
    pmpi.Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0 && outfile_anchor(job_output(), path) == 0 && !older_dump_set_aside(path))
        log_message("%s is another job's dump, and cannot be moved out of the way", path);
}

const char *dump_load_recorder(void)
{
    char path[PATH_MAX + sizeof "/" RECORDER_FILE];
    if (!symbols_own_directory(path))
        return "cannot tell where libpvarium.so lies";
    memcpy(path + strlen(path), "/" RECORDER_FILE, sizeof "/" RECORDER_FILE);

    /* The recorder links no MPI, since the program's may be another build than ours. */
    symbols_make_global(pmpi.Get_library_version);
    /* RTLD_LOCAL keeps its jansson away from the application's own JSON library. */
    dump.library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    dump.recorder = dump.library ? dump_find_symbol(RECORDER_SYMBOL) : NULL;
    if (!dump.recorder)
        return dlerror();
    *dump.recorder->streams_at_start = streams_at_start;
    return NULL;
}

const void *dump_find_symbol(const char *name)
{
    return dlsym(dump.library, name);
}

struct recording *dump_recording(void)
{
    return dump.recording;
}

void dump_lock(void)
{
    pthread_mutex_lock(&dump.lock);
}

void dump_unlock(void)
{
    pthread_mutex_unlock(&dump.lock);
}

/* For all but the end, when the library that called us may be holding its locks. */
static void act_as_recorder(bool is_recorder)
{
    mpit_act_as(is_recorder ? MPIT_RECORDER : MPIT_APPLICATION);
    mpit_allow_callbacks(is_recorder ? MPIT_NO_CALLBACKS : MPIT_ALL_CALLBACKS);
}

static void leave_recorder(void)
{
    act_as_recorder(false);
    dump_unlock();
}

/* Not in a forked child, where the lock may be taken for good. */
static bool enter_recorder(void)
{
    if (dump.recording_process != getpid())
        return false;
    dump_lock();
    act_as_recorder(true);
    if (dump.recording)
        return true;
    leave_recorder();
    return false;
}

void dump_start(void)
{
    act_as_recorder(true);
    struct recording *recording = dump.recorder->start(dump.process_start);
    act_as_recorder(false);
    dump.recording = recording;
    dump.recording_process = getpid();
    dump_note_publication(); /* by another thread, meanwhile */
}

void dump_display_map(const struct participants *participants)
{
    mpit_act_as(MPIT_RECORDER);
    dump.recorder->display_map(participants);
    mpit_act_as(MPIT_APPLICATION);
}

void dump_note_publication(void)
{
    if (!enter_recorder())
        return;
    dump.recorder->note_publication(dump.recording);
    leave_recorder();
}

void dump_note_withdrawal(const char *provider)
{
    if (!enter_recorder())
        return;
    dump.recorder->note_withdrawal(dump.recording, provider);
    leave_recorder();
}

void dump_finish(const struct participants *participants)
{
    if (atomic_exchange(&dump.recording_process, 0) == 0)
        return;
    dump_lock();
    struct recording *recording = dump.recording;
    dump.recording = NULL;
    dump_unlock();

    if (shortage_has_struck()) {
        log_with_rank("has been out of memory, so it has no sound figures for the dump");
        recording = NULL;
    }
    mpit_act_as(MPIT_RECORDER);
    if (!dump.recorder->finish(recording, participants))
        job_count_failed_dump();
    mpit_act_as(MPIT_APPLICATION);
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
    if (dump.recording_process == getpid())
        log_once_per_job("no dump: the program ended without MPI_Finalize%s",
                         job_wants_live() ? ". See pvarium snapshot" : "");
}
