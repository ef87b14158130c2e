/* What the loader does when a process starts, loads a library and ends. */
#include "common/compiler.h"
#include "common/launchers.h"
#include "common/log.h"
#include "common/outfile.h"
#include "common/run_notice.h"
#include "common/symbols.h"
#include "loader/redirection.h"
#include "loader/runtimes.h"
#include "loader/visibility.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

static pid_t process; /* 0 until the constructor has run, and in a second copy */

/* Open MPI's launcher sends other hosts only the variables that are named to it, so it is started
 * anew with those options. */
static void have_settings_passed_on(int argc, char **argv)
{
    if (argc < 1 || !launcher_is_named(argv[0]) || launcher_has_settings() ||
        !getenv("PVARIUM_OUTPUT"))
        return;
    char forwarder[PATH_MAX], **words = calloc((size_t)argc + 3, sizeof *words);
    if (!words)
        return;
    runtimes_locate("pvarium-forward", forwarder);
    words[0] = forwarder;
    words[1] = (char *)getauxval(AT_EXECFN); /* NOLINT(performance-no-int-to-ptr) */
    memcpy(words + 2, argv, (size_t)argc * sizeof *argv);
    execv(forwarder, words);
    free(words);
}

__attribute__((constructor)) static void begin(int argc, char **argv)
{
    int saved_errno = errno;
    visibility_hide_what_mpi_lacks();
    if (visibility_is_first_copy()) {
        have_settings_passed_on(argc, argv);
        runtimes_note_start();
        const char *output = getenv("PVARIUM_OUTPUT");
        if (output && outfile_descriptor(output) >= 0)
            streams_note(outfile_descriptor(output));
        redirection_follow_loads(false, NULL);
        process = getpid();
    }
    errno = saved_errno;
}

static void follow_load(void)
{
    int saved_errno = errno;
    redirection_follow_loads(true, runtimes_serving() ? runtimes_serving()->note_load : NULL);
    errno = saved_errno;
}

/* The start-up code of every shared library calls this hook of gprof's, if it is defined. It is
 * the one way to hear of a dlopen without changing who seems to have called that. A sanitizer's
 * library calls it before instrumented code can run. */
EXPORTED void note_load(void) __asm__("__gmon_start__");
__attribute__((no_sanitize("address", "thread", "undefined"))) void note_load(void)
{
    if (process != 0)
        follow_load();
}

__attribute__((destructor)) static void explain_if_bypassed(void)
{
    const char *output = getenv("PVARIUM_OUTPUT");
    if (process != getpid() || !output || !*output || runtimes_have_failed() ||
        (runtimes_serving() && runtimes_serving()->has_seen_start()))
        return;
    int is_started = 0, (*ask)(int *) = visibility_find_in_mpi("PMPI_Initialized");
    if (ask && ask(&is_started) == 0 && is_started) {
        run_notice_send();
        log_once_per_job("no dump: the program started MPI in a way that passes pvarium by, as it "
                         "does if MPI is linked into it");
    }
}
