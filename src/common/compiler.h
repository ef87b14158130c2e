/* Attributes of GCC and Clang. */
#ifndef PVARIUM_COMMON_COMPILER_H
#define PVARIUM_COMMON_COMPILER_H

#include <stdbool.h>

#define ALWAYS_INLINE __attribute__((always_inline)) static inline
#define UNLIKELY(condition) __builtin_expect(condition, false)

/* Keeps the compiler from rearranging a sum, where that costs a hot path registers. */
#define OPAQUE(variable) __asm__("" : "+r"(variable))

#define EXPORTED __attribute__((visibility("default")))

/* For declarations of variables on hot paths, which are then reached without the GOT. */
#define HIDDEN __attribute__((visibility("hidden")))

/* Other models may allocate on first use, which a signal handler must not. */
#define SIGNAL_SAFE_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

#endif
