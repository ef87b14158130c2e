#ifndef PVARIUM_COMMON_THREAD_H
#define PVARIUM_COMMON_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* The thread takes none of the application's signals. */
bool thread_start_unseen(pthread_t *thread, void *(*run)(void *), void *argument);

/* As pthread_join. Returns whether the thread has ended by then. */
bool thread_join_within(pthread_t thread, unsigned milliseconds, void **result);

#endif
