#include "runtime/recorder/signals.h"

#include "common/array.h"
#include "common/symbols.h"
#include "common/text.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
static const int requests[] = {SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGXCPU, SIGUSR1, SIGUSR2};

static struct sigaction replaced[NSIG];
static void (*_Atomic listener)(int number);

static void on_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    int saved_errno = errno;
    listener(number);
    sigaction(number, &replaced[number], NULL);
    /* A fault comes again by itself. Either way, the core has the place where it struck. */
    bool comes_again =
        info->si_code > 0 && info->si_code != SI_KERNEL &&
        (number == SIGSEGV || number == SIGBUS || number == SIGFPE || number == SIGILL);
    if (!comes_again && syscall(SYS_rt_tgsigqueueinfo, getpid(), gettid(), number, info) != 0)
        raise(number);
    errno = saved_errno;
}

static int hiding_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    int status = sigaction(number, action, old);
    if (status == 0 && old && old->sa_sigaction == on_signal)
        *old = replaced[number];
    return status;
}

static sighandler_t hiding_signal(int number, sighandler_t handler)
{
    sighandler_t old = signal(number, handler);
    return (void *)old == (void *)on_signal ? replaced[number].sa_handler : old;
}

static sighandler_t hiding_sysv_signal(int number, sighandler_t handler)
{
    sighandler_t old = sysv_signal(number, handler);
    return (void *)old == (void *)on_signal ? replaced[number].sa_handler : old;
}

static void *choose_hiding(struct elf_reference reference, void *unused)
{
    (void)unused;
    return reference.is_defined                           ? reference.bound
           : strcmp(reference.name, "sigaction") == 0     ? (void *)hiding_sigaction
           : strcmp(reference.name, "signal") == 0        ? (void *)hiding_signal
           : strcmp(reference.name, "__sysv_signal") == 0 ? (void *)hiding_sysv_signal
                                                          : reference.bound;
}

void signals_note_load(const struct elf_object *object)
{
    if (listener && !symbols_is_own(object->dynamic) &&
        (elf_mentions(object, "sigaction") || elf_mentions(object, "signal")))
        elf_rebind(object, choose_hiding, NULL);
}

static bool hide_from(const struct elf_object *object, void *unused)
{
    (void)unused;
    signals_note_load(object);
    return false;
}

/* These libraries' handlers print a backtrace and die. Another's may repair the fault, as Java's
 * does. */
static bool only_reports(const struct sigaction *action)
{
    static const char *const libraries[] = {"libucs.", "libopen-pal.", "libgfortran.",
                                            "libinfinipath.", "libpsm2."};
    const char *file = basename(symbols_span_of((void *)action->sa_handler).path);
    for (int i = 0; i < ARRAY_LENGTH(libraries); i++)
        if (text_begins_with(file, libraries[i]))
            return true;
    return false;
}

static void take_over(int number, bool is_fault)
{
    struct sigaction old,
        own = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigfillset(&own.sa_mask);
    if (sigaction(number, NULL, &old) != 0 ||
        (old.sa_handler != SIG_DFL && !(is_fault && only_reports(&old))))
        return;
    replaced[number] = old;
    sigaction(number, &own, NULL);
}

void signals_catch(void (*before_death)(int number))
{
    if (!atomic_exchange(&listener, before_death))
        elf_visit(hide_from, NULL);
    for (int i = 0; i < ARRAY_LENGTH(faults); i++)
        take_over(faults[i], true);
    for (int i = 0; i < ARRAY_LENGTH(requests); i++)
        take_over(requests[i], false);
}
