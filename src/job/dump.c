#include "job/dump.h"

#include "job/recorder_interface.h"
#include "job/variables.h"
#include "mpit/state.h"
#include "util/log.h"
#include "util/symbols.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

static struct {
    const struct recorder_interface *recorder;
    struct recording *recording;
    pid_t recording_process; /* 0 unless between start and finish */
} dump;

const char *dump_load_recorder(void)
{
    char path[PATH_MAX + sizeof "/" RECORDER_FILE];
    if (!symbols_own_directory(path))
        return "cannot tell where libpvarium.so lies";
    memcpy(path + strlen(path), "/" RECORDER_FILE, sizeof "/" RECORDER_FILE);

    /* RTLD_LOCAL keeps its jansson away from the application's own JSON library. */
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    dump.recorder = library ? dlsym(library, RECORDER_SYMBOL) : NULL;
    return dump.recorder ? NULL : dlerror();
}

void dump_start(void)
{
    mpit_act_as(MPIT_RECORDER);
    dump.recording = dump.recorder->start();
    mpit_act_as(MPIT_APPLICATION);
    dump.recording_process = getpid();
}

void dump_finish(MPI_Comm comm)
{
    if (dump.recording_process == 0)
        return;
    dump.recording_process = 0;
    mpit_act_as(MPIT_RECORDER);
    if (!dump.recorder->finish(dump.recording, comm))
        job_count_failed_dump();
    mpit_act_as(MPIT_APPLICATION);
}

__attribute__((destructor)) static void explain_missing_dump(void)
{
    if (dump.recording_process == getpid())
        log_once_per_job("no dump: the program ended without MPI_Finalize");
}
