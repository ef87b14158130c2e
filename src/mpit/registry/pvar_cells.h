/* The one-word state of an element of a sum or a watermark. Values travel as 64 bits, which are
 * those of a double where the pvar keeps doubles. Call these with a reference to the pvar. */
#ifndef PVARIUM_MPIT_REGISTRY_PVAR_CELLS_H
#define PVARIUM_MPIT_REGISTRY_PVAR_CELLS_H

#include "common/bits.h"
#include "common/clock.h"
#include "mpit/registry/entry.h"
#include "mpit/registry/marks.h"

#include <string.h>

struct pvar_view {
    struct registry_entry *pvar;
    unsigned generation;
    bool is_stored_number;
    struct pvarium_query query;
    unsigned kept_type, shown_type; /* they differ for timers, in unit too */

    /* Of a sum of the library's, for each element. Bit 0 says whether it runs. Above it stands the
     * baseline if so, and else the frozen value. One word, so that a signal handler never meets
     * half an update. */
    _Atomic uint64_t *states;
    /* Of a sum from a callback: room for its totals, and who may use that room. */
    uint64_t *totals;
    pthread_mutex_t totals_lock;
    _Atomic unsigned totals_taken;

    struct mark **marks; /* of a watermark or a pvarium_timer, for each element */
    atomic_bool has_start_value;
};

enum {
    CELL_RUNNING = 1
};

/* Scaling a smaller double down by this clears the top bit of its exponent, and loses no digit. A
 * rotation then brings that spare bit to the place of CELL_RUNNING. */
#define CELL_DOUBLE_LIMIT 0x1p512

enum cell_change {
    CELL_START,
    CELL_STOP,
    CELL_RESET,
    CELL_WRITE
};

/* What the library's storage holds now. A level begins with its value. */
static inline uint64_t cell_stored(const struct pvar_view *view, size_t element)
{
    return __atomic_load_n((uint64_t *)row_storage(&view->pvar->row, element), __ATOMIC_SEQ_CST);
}

static inline bool cell_keeps_doubles(const struct pvar_view *view)
{
    return view->kept_type == PVARIUM_TYPE_DOUBLE_;
}

/* The total less a baseline is the value, and the total less the value is the baseline. */
static inline uint64_t cell_difference(const struct pvar_view *view, uint64_t total, uint64_t part)
{
    return cell_keeps_doubles(view) ? bits_of(double_of(total) - double_of(part))
                                    : (total - part) & INT64_MAX;
}

/* What a sum in that state is worth when the library's total is `total`. */
static inline uint64_t cell_sum(const struct pvar_view *view, uint64_t state, uint64_t total)
{
    uint64_t held = state >> 1;
    if (cell_keeps_doubles(view))
        held = bits_of(double_of(held >> 1 | held << 63) * CELL_DOUBLE_LIMIT);
    return state & CELL_RUNNING ? cell_difference(view, total, held) : held;
}

/* Of a stored variable of 64 bits. */
static inline uint64_t cell_read(const struct pvar_view *view, size_t element)
{
    if (!view->states)
        return view->marks ? view->marks[element]->state >> 1 : cell_stored(view, element);
    uint64_t state, total;
    do {
        state = view->states[element];
        total = cell_stored(view, element);
    } while (state != view->states[element]);
    return cell_sum(view, state, total);
}

/* Between seconds as a double and whole nanoseconds. What has no such number becomes the largest.
 */
static inline uint64_t cell_converted(uint64_t value, unsigned from, unsigned to)
{
    if (from == to)
        return value;
    if (to == PVARIUM_TYPE_DOUBLE_)
        return bits_of(clock_to_seconds(value));
    double nanoseconds = double_of(value) * 1e9 + 0.5;
    return nanoseconds >= 0 && nanoseconds < 0x1p63 ? (uint64_t)nanoseconds : UINT64_MAX;
}

/* Each puts one element into a tool's buffer. */
static inline void cell_show(const struct pvar_view *view, void *values, size_t element,
                             uint64_t kept)
{
    uint64_t shown = cell_converted(kept, view->kept_type, view->shown_type);
    memcpy((char *)values + element * sizeof shown, &shown, sizeof shown);
}

static inline void cell_show_stored(const struct pvar_view *view, void *values, size_t element)
{
    if (view->kept_type == PVARIUM_TYPE_INT_)
        ((int *)values)[element] = pvarium_load((int *)row_storage(&view->pvar->row, element));
    else
        cell_show(view, values, element, cell_read(view, element));
}

bool cell_can_hold(const struct pvar_view *view, uint64_t value);

/* Returns the value before. A callback's totals must have been fetched into the view. */
uint64_t cell_change(struct pvar_view *view, size_t element, enum cell_change change,
                     uint64_t written);

#endif
