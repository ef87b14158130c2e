/* A program may ask whether it has MPI, or one of its functions, by a weak reference or by dlsym.
 * It must get the same answer as without pvarium, whenever its MPI is loaded. So each wrapper that
 * has nothing behind it at load time becomes an indirect function, which the dynamic linker has
 * resolved anew for each look-up. */
#ifndef PVARIUM_LOADER_VISIBILITY_H
#define PVARIUM_LOADER_VISIBILITY_H

#include "common/elf.h"

#include <stddef.h>

struct wrapper_export {
    const char *name;
    void *(*resolve)(void);
};

/* At load time. */
void visibility_hide_what_mpi_lacks(void);

bool visibility_is_pvarium(const struct elf_object *object);
bool visibility_is_mpi_library(const struct elf_object *object);

/* Of several copies of pvarium in a process, such as a site's and a user's, the first does the
 * work. */
bool visibility_is_first_copy(void);

/* Given the next definition of a name, the next that is in no copy of pvarium, or NULL. */
void *visibility_skip_copies(void *next, const char *name);

/* A handle on the process's MPI library, which is never unloaded afterwards, or NULL. */
void *visibility_open_mpi_library(void);

/* A symbol of that library which pvarium does not export, or NULL. */
void *visibility_find_in_mpi(const char *name);

/* `wrapper` if the process has that function of MPI's, and else what the name would be bound to.
 * `by_caller` if it has both MPI's and a serial stand-in, each in the scope of its own plug-in. */
void *visibility_resolve(const char *name, void *wrapper, void *by_caller);

/* The stand-in if that is what the code at `caller` is linked with, and else `wrapper`. */
void *visibility_choose(const char *name, void *wrapper, const void *caller);

/* No function of MPI has more parameters, and all of them are words. */
#define WORDS(T) T a, T b, T c, T d, T e, T f, T g, T h, T i, T j, T k, T l, T m

/* After the definition of `symbol`. No stand-in has a PMPI name. */
#define VISIBLE_WITH_MPI(symbol)                                                                   \
    static __typeof__(symbol) local_##symbol __attribute__((alias(#symbol)));                      \
    __attribute__((cold)) static int by_caller_##symbol(WORDS(long))                               \
    {                                                                                              \
        int (*next)(WORDS(long)) =                                                                 \
            visibility_choose(#symbol, (void *)local_##symbol, __builtin_return_address(0));       \
        return next(WORDS());                                                                      \
    }                                                                                              \
    static void *resolve_##symbol(void)                                                            \
    {                                                                                              \
        return visibility_resolve(#symbol, (void *)local_##symbol,                                 \
                                  #symbol[0] == 'P' ? NULL : (void *)by_caller_##symbol);          \
    }                                                                                              \
    __attribute__((                                                                                \
        used, section("pvarium_exports"))) static const struct wrapper_export export_##symbol = {  \
        #symbol, resolve_##symbol};

#endif
