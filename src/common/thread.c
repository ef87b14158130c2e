#include "common/thread.h"
#include "common/compiler.h"

#include <link.h>
#include <pthread.h>
#include <signal.h>

static SIGNAL_SAFE_THREAD_LOCAL bool is_own;

void thread_claim(void)
{
    is_own = true;
}

bool thread_is_own(void)
{
    return is_own;
}

static int add_thread_locals(struct dl_phdr_info *info, size_t size, void *total)
{
    (void)size;
    for (int i = 0; i < info->dlpi_phnum; i++)
        if (info->dlpi_phdr[i].p_type == PT_TLS)
            *(size_t *)total += info->dlpi_phdr[i].p_memsz;
    return 0;
}

bool thread_start_unseen(void *(*run)(void *), void *argument, size_t stack_size)
{
    /* glibc takes them out of the stack, and Fortran programs may have many. */
    dl_iterate_phdr(add_thread_locals, &stack_size);
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);

    sigset_t all, saved;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &saved);
    int error = pthread_create(&(pthread_t){0}, &attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    pthread_attr_destroy(&attributes);
    return error == 0;
}
