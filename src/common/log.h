/* Lines on standard error. Each is one write, so that ranks and threads do not interleave. */
#ifndef PVARIUM_COMMON_LOG_H
#define PVARIUM_COMMON_LOG_H

#include "common/text.h"

#include <stdatomic.h>

/* "pvarium: ..." */
void log_message(const char *format, ...) PRINTF_LIKE(1);

/* As log_message on rank 0 and silent elsewhere: for what every rank would say alike. */
void log_once_per_job(const char *format, ...) PRINTF_LIKE(1);

/* "pvarium[RANK]: ..." */
void log_with_rank(const char *format, ...) PRINTF_LIKE(1);

/* As log_with_rank, but only the first time that this line is reached. */
#define LOG_FIRST_TIME(...)                                                                        \
    do {                                                                                           \
        static atomic_flag has_been_said = ATOMIC_FLAG_INIT;                                       \
        if (!atomic_flag_test_and_set(&has_been_said))                                             \
            log_with_rank(__VA_ARGS__);                                                            \
    } while (0)

/* Until this is called, the rank is the one that the launcher put in the environment, or 0. */
void log_set_rank(int rank);

#endif
