/* The kernel's counters that take a file to read. They are 0 where it has no such file. */
#ifndef PVARIUM_MODULES_MACHINE_COUNTERS_H
#define PVARIUM_MODULES_MACHINE_COUNTERS_H

#include <stdbool.h>
#include <stdint.h>

enum kernel_counter {
    RUN_QUEUE_NANOSECONDS, /* of the main thread */
    NETWORK_BYTES_RECEIVED,
    NETWORK_BYTES_SENT,
    INFINIBAND_BYTES_RECEIVED,
    INFINIBAND_BYTES_SENT,
    KERNEL_COUNTERS
};

/* Finds the InfiniBand ports, which takes the heap. Any thread may call it, and again. */
void kernel_counters_prepare(void);

/* It allocates nothing. */
uint64_t kernel_counter_read(enum kernel_counter counter);

#endif
