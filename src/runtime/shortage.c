/* The linker leads the provider's own calls of these functions here, so that no caller can forget
 * to tell. Makefile.inc lists them, and a test checks that none is missing. */
#include "runtime/shortage.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_bool has_struck;

bool shortage_has_struck(void)
{
    return has_struck;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define WATCH(name, parameters, arguments)                                                         \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        void *result = __real_##name arguments;                                                    \
        if (!result)                                                                               \
            has_struck = true;                                                                     \
        return result;                                                                             \
    }

WATCH(malloc, (size_t size), (size))
WATCH(calloc, (size_t count, size_t size), (count, size))
WATCH(reallocarray, (void *items, size_t count, size_t size), (items, count, size))
WATCH(strdup, (const char *string), (string))
WATCH(tsearch, (const void *key, void **root, int (*compare)(const void *, const void *)),
      (key, root, compare))
WATCH(open_memstream, (char **text, size_t *size), (text, size))

static int print_or_note(char **text, const char *format, va_list arguments)
{
    int length = vasprintf(text, format, arguments);
    if (length < 0)
        has_struck = true;
    return length;
}

int __wrap_asprintf(char **text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = print_or_note(text, format, arguments);
    va_end(arguments);
    return length;
}

/* What _FORTIFY_SOURCE makes of asprintf. */
int __wrap___asprintf_chk(char **text, int level, const char *format, ...)
{
    (void)level;
    va_list arguments;
    va_start(arguments, format);
    int length = print_or_note(text, format, arguments);
    va_end(arguments);
    return length;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
