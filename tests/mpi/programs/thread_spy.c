/* Preloaded behind the provider, this notes each call of the MPI library in a file named "spied",
 * with whether the first thread made it. SPIED_FUNCTIONS has a SPY for each function. */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static void note(const char *function, _Atomic int has_noted[2])
{
    int is_first = gettid() == getpid();
    if (has_noted[is_first]++ > 0)
        return;
    int file = open("spied", O_WRONLY | O_CREAT | O_APPEND, 0600);
    dprintf(file, "%s %s\n", is_first ? "first" : "side", function);
    close(file);
}

/* No function of MPI has more parameters, and all of them are words. */
#define PARAMETERS                                                                                 \
    long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k,        \
        long l, long m
#define SPY(name)                                                                                  \
    int name(PARAMETERS)                                                                           \
    {                                                                                              \
        static _Atomic int has_noted[2];                                                           \
        note(#name, has_noted);                                                                    \
        return ((int (*)(PARAMETERS))dlsym(RTLD_NEXT, #name))(a, b, c, d, e, f, g, h, i, j, k, l,  \
                                                              m);                                  \
    }

#ifndef SPIED_FUNCTIONS
#define SPIED_FUNCTIONS SPY(PMPI_Send)
#endif
SPIED_FUNCTIONS
