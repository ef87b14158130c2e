/* Finds the real definitions of the symbols that this library interposes. */
#ifndef PVARIUM_COMMON_SYMBOLS_H
#define PVARIUM_COMMON_SYMBOLS_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/* Returns a handle on the other loaded library that defines `symbol`, even one that was opened
 * with RTLD_LOCAL, or NULL. That library is never unloaded afterwards. */
void *symbols_find_library(const char *symbol);

/* The definition that follows ours in the global scope, else the one in `library`, else NULL. */
void *symbols_next(void *library, const char *name);

/* The definition in `library` or one that it is linked with, unless that leads to pvarium. */
void *symbols_in(void *library, const char *name);

/* The definition that `library` itself sees. One in the global scope outranks its own, such as the
 * program's copy of a variable. */
void *symbols_as_bound_in(void *library, const char *name);

/* The definition in the library that holds `address`, or in one that it is linked with. */
void *symbols_in_scope_of(const void *address, const char *name);

/* The addresses of one loaded library. */
struct library_span {
    uintptr_t start, end;
    const char *path;
};

/* Empty if no library holds the address. */
struct library_span symbols_span_of(const void *address);

static inline bool span_holds(struct library_span span, const void *address)
{
    return (uintptr_t)address >= span.start && (uintptr_t)address < span.end;
}

bool symbols_share_library(const void *address, const void *other_address);

/* Whether the address lies in the library that holds this code, or in the one that holds the
 * address given to the second. */
bool symbols_is_own(const void *address);
void symbols_count_as_own(const void *address);

/* The directory of the library that holds this code, whatever the working directory is by now. */
bool symbols_own_directory(char directory[PATH_MAX]);

#endif
