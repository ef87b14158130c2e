/* A small, thread-safe allocator with a limit, which publishes its workings through pvarium.h. */
#ifndef POOL_H
#define POOL_H

#include <stddef.h>

/* Returns NULL if the pool's limit, or memory, is used up. */
__attribute__((visibility("default"))) void *pool_take(size_t bytes);

__attribute__((visibility("default"))) void pool_give_back(void *buffer, size_t bytes);

#endif
