/* The rank record: the counters of this rank, where another process can read them at any time.
 * It is plain memory until file.h puts a file under it, at the same addresses.
 *
 *     | head | the modules' counters | their tables | heap | samples, in the file only | */
#ifndef PVARIUM_RECORD_RECORD_H
#define PVARIUM_RECORD_RECORD_H

#include "common/compiler.h"
#include "common/cycles.h"
#include "record/ending.h"
#include "record/process.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#define RECORD_MAGIC "pvarium-rank/1"

/* Puts a zeroed variable into the record. A pvar whose storage is there needs no other code to be
 * read from outside. Readers go from the end to the start, so that they never find an effect
 * without its cause: within a variable, what is written first should stand first. */
#define IN_RECORD __attribute__((section(".bss.pvarium_record.2")))

/* For the counters of calls, which are the cause of all others. */
#define IN_RECORD_FIRST __attribute__((section(".bss.pvarium_record.1")))

enum {
    ACTIVITIES = 65, /* one for serial calls, and one each for 64 concurrent threads */
    ACTIVITY_BY_CLOCK = 1 << 9,
    ACTIVITY_SITE_SHIFT = 10,
    ACTIVITY_REQUEST_SHIFT = 32
};

static inline uint32_t activity_site(uint64_t call)
{
    return (uint32_t)call >> ACTIVITY_SITE_SHIFT;
}

static inline uint32_t activity_request_site(uint64_t call)
{
    return (uint32_t)(call >> ACTIVITY_REQUEST_SHIFT);
}

/* The timed call that one thread is in, or was in last. That thread alone writes it, `call` last.
 */
struct activity {
    _Alignas(64) _Atomic uint64_t began;
    /* Its function plus 1, or 0 between calls. ACTIVITY_BY_CLOCK is added if `began` is in
     * nanoseconds and not in cycles. Above that stands the reference to its site, and for a wait
     * then that to the site which posted the request. */
    _Atomic uint64_t call;
    union { /* the bits of an MPI_Comm */
        _Atomic uint32_t narrow;
        _Atomic uint64_t wide;
    } comm;
    _Atomic int peer, tag;
    atomic_bool is_taken;
    uint64_t in_handlers; /* nanoseconds of the serial call that were its error handlers' */

    /* The peer's world rank, which the recorder looks up for the call that began at that time. */
    _Atomic uint64_t translated_call;
    _Atomic int world_peer;

    /* A loop of tests that find nothing. The first three are in the unit of `began`. */
    struct polling {
        uint64_t latest, gap, next_count;
        uint64_t since, counted; /* in nanoseconds. The first is 0 outside such a loop. */
        uint64_t cpu, in_mpi;    /* as they stood when it was counted */
        uint64_t worked;         /* between its tests */
        int work_gaps, gaps_to_pass;

        /* Of the test. */
        uint64_t comm, call;
        int peer, tag;
    } polling;
};

/* Over about the last second. */
struct rates {
    double mpi_share, messages, bytes, collectives;
};

/* Times are from the rank's clock_nanoseconds. */
struct record_head {
    char magic[16];
    int rank, ranks;
    struct process process;
    uint64_t size; /* up to the samples */
    uint64_t heap; /* its offset */
    _Atomic uint64_t heap_used;
    int is_copy; /* the file is not the record itself, and is renewed with each heartbeat */

    /* The latest is at the lowest bit of `samples_taken`. */
    struct sample_place {
        uint64_t offset, size, hash;
    } samples[2];
    uint64_t samples_taken;

    _Atomic uint64_t began;  /* at the end of MPI_Init, or 0 */
    _Atomic uint64_t ending; /* when MPI_Finalize came to pvarium's work, or 0 */
    struct ending ended;
    /* The time so far without counting. While counting is off the clock is to be added, which makes
     * it negative: one word, for signal handlers and other processes to read. */
    _Atomic int64_t paused;
    _Atomic uint64_t paused_before; /* the job began */

    /* The recorder's thread renews these. */
    _Atomic uint64_t heartbeat, last_in_mpi;
    _Atomic double wall_time; /* of the heartbeat */
    struct cycle_scale scale;
    struct rates rates;

    uint64_t world;           /* the bits of MPI_COMM_WORLD */
    int any_source;           /* MPI_ANY_SOURCE */
    _Atomic uint64_t overlap; /* of concurrent calls, as activity.h describes */
    struct activity activities[ACTIVITIES];
};

extern HIDDEN struct record_head record_head;

/* The nanoseconds of the job up to `now`, and those of them in which counting was off. */
uint64_t record_elapsed(const struct record_head *head, uint64_t now);
uint64_t record_paused(const struct record_head *head, uint64_t now);

/* In MPI_Init: once the ranks know of each other, and at its end. */
void record_begin(int rank, int ranks);
void record_start_clock(void);

#endif
