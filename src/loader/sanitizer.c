#include "loader/sanitizer.h"

#include "common/compiler.h"

/* The sanitizer calls it before it is ready for instrumented code. */
EXPORTED const char *asan_default_options(void) __asm__("__asan_default_options");
__attribute__((no_sanitize_address)) const char *asan_default_options(void)
{
    return ASAN_TAKES_PRELOAD;
}
