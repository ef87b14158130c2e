/* pvarium's own threads, which the application should not feel. */
#ifndef PVARIUM_COMMON_THREAD_H
#define PVARIUM_COMMON_THREAD_H

#include <stdbool.h>
#include <stddef.h>

/* Starts a detached thread that takes no signal. Its stack has a small size of its own, since the
 * default follows `ulimit -s`. */
bool thread_start_unseen(void *(*run)(void *), void *argument, size_t stack_size);

/* Such a thread calls the first as it begins, and the second then tells that it is one. */
void thread_claim(void);
bool thread_is_own(void);

#endif
