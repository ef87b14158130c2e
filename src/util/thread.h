#ifndef PVARIUM_UTIL_THREAD_H
#define PVARIUM_UTIL_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* The thread takes none of the application's signals. */
bool thread_start_unseen(pthread_t *thread, void *(*run)(void *), void *argument);

#endif
