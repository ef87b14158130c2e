/* The exported symbols of Open MPI's log, in which it says which btl it has chosen. */
#include "common/compiler.h"
#include "common/symbols.h"
#include "loader/runtimes.h"

#include <pthread.h>
#include <stdio.h>

/* Written by bind_functions alone. */
static struct {
    void (*vverbose)(int level, int stream, const char *format, va_list arguments);
    int (*get_verbosity)(int stream);
} opal;

static void bind_functions(void)
{
    void *library = symbols_find_library("opal_output_vverbose");
    opal.vverbose = symbols_next(library, "opal_output_vverbose");
    opal.get_verbosity = symbols_next(library, "opal_output_get_verbosity");
}

static void bind_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, bind_functions);
}

static bool note_line(const char *format, va_list arguments)
{
    return runtimes_serving() && runtimes_serving()->note_line(format, arguments);
}

static void pass_on(int level, int stream, const char *format, va_list arguments)
{
    bind_once();
    if (opal.vverbose) {
        opal.vverbose(level, stream, format, arguments);
    } else if (level <= 0 && stream == 0) { /* its errors must not be lost */
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
    }
}

/* Open MPI 4 calls this whatever the verbosity. */
EXPORTED void opal_output_verbose(int level, int stream, const char *format, ...);
void opal_output_verbose(int level, int stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (level == 1)
        note_line(format, arguments);
    pass_on(level, stream, format, arguments);
    va_end(arguments);
}

/* Open MPI 5 asks first, and then calls the next. */
EXPORTED int opal_output_get_verbosity(int stream);
int opal_output_get_verbosity(int stream)
{
    bind_once();
    int verbosity = opal.get_verbosity ? opal.get_verbosity(stream) : -1;
    return runtimes_serving()
               ? runtimes_serving()->raise_verbosity(verbosity, __builtin_return_address(0))
               : verbosity;
}

EXPORTED void opal_output(int stream, const char *format, ...);
void opal_output(int stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!note_line(format, arguments))
        pass_on(INT_MIN, stream, format, arguments);
    va_end(arguments);
}
