#include "record/record.h"

#include "common/clock.h"

#include <string.h>
#include <sys/param.h>

__attribute__((section(".bss.pvarium_record.0"))) struct record_head record_head;

static uint64_t paused_until(const struct record_head *head, uint64_t now)
{
    int64_t paused = head->paused;
    return paused >= 0 ? (uint64_t)paused : (uint64_t)MAX((int64_t)((uint64_t)paused + now), 0);
}

uint64_t record_elapsed(const struct record_head *head, uint64_t now)
{
    uint64_t began = head->began;
    return began > 0 && now > began ? now - began : 0;
}

uint64_t record_paused(const struct record_head *head, uint64_t now)
{
    uint64_t paused = paused_until(head, now), before = head->paused_before;
    return paused > before ? MIN(paused - before, record_elapsed(head, now)) : 0;
}

void record_begin(int rank, int ranks)
{
    memcpy(record_head.magic, RECORD_MAGIC, sizeof RECORD_MAGIC);
    record_head.rank = rank;
    record_head.ranks = ranks;
}

void record_start_clock(void)
{
    uint64_t now = clock_nanoseconds();
    record_head.paused_before = paused_until(&record_head, now);
    record_head.began = now;
}
