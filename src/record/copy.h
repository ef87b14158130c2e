/* A rank record as it was at one moment, from this process or from a file. */
#ifndef PVARIUM_RECORD_COPY_H
#define PVARIUM_RECORD_COPY_H

#include "common/buffer.h"
#include "record/activity.h"
#include "record/items.h"
#include "record/pages.h"

#include <stdbool.h>
#include <stdint.h>

/* Zeroed is empty, and it may be filled again and again. */
struct record_copy {
    struct buffer memory, sample;
    const struct record_head *head; /* the start of `memory` */

    /* These are read after the counters, so no time is in both. */
    struct seen_call calls[ACTIVITIES];
    bool is_in_call[ACTIVITIES];
    struct seen_call polls[ACTIVITIES];
    bool is_polling[ACTIVITIES];
    uint64_t overlap;

    /* By the rank's clock: the present if that can be known, and else its last sign of life. */
    uint64_t now;
    double age; /* of its heartbeat, in seconds */
    bool is_alive;
    struct ending ended;
};

/* Without a sample, and with `now` at the last sign of life. False for lack of memory. */
bool record_copy_memory(struct record_copy *copy, const struct pages *pages);

/* Returns NULL, or why that is no whole record. `own` is the process that reads. */
const char *record_copy_file(struct record_copy *copy, int fd, const struct process *own);

/* The `size` bytes at a record_offset_of, or NULL unless they are whole words of the record. */
const void *record_copy_at(const struct record_copy *copy, uint64_t offset, uint64_t size);

struct items record_copy_items(const struct record_copy *copy);

/* Makes a file's content of a copy, which stays as it is now. That ends the copy's other uses. */
struct bytes record_copy_freeze(struct record_copy *copy);

void record_copy_clear(struct record_copy *copy);

#endif
