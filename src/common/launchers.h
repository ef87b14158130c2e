/* The programs that start the ranks of a job. */
#ifndef PVARIUM_COMMON_LAUNCHERS_H
#define PVARIUM_COMMON_LAUNCHERS_H

#include "common/value.h"

#include <fnmatch.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Holds the id of the process whose command line has been given pvarium's settings. */
#define LAUNCHER_MARK "PVARIUM_PASSED_ON_BY"

/* Such as mpirun.openmpi or mpiexec-5.0, but not mpirun_job.sh: a launcher is asked its version. */
static inline bool launcher_is_named(const char *program)
{
    return fnmatch("@(mpiexec|mpirun|orterun|prterun)?([._-]@(openmpi|ompi|mpich|hydra))*([-.0-9])",
                   basename(program), FNM_EXTMATCH) == 0;
}

static inline bool launcher_has_settings(void)
{
    int process;
    return getenv(LAUNCHER_MARK) && value_parse_int(getenv(LAUNCHER_MARK), &process) &&
           process == getpid();
}

#endif
