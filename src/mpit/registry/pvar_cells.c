#include "mpit/registry/pvar_cells.h"

static uint64_t packed(const struct pvar_view *view, uint64_t value)
{
    if (!cell_keeps_doubles(view))
        return value << 1;
    uint64_t bits = bits_of(double_of(value) / CELL_DOUBLE_LIMIT);
    return (bits << 2 | bits >> 62) & ~(uint64_t)CELL_RUNNING;
}

bool cell_can_hold(const struct pvar_view *view, uint64_t value)
{
    return cell_keeps_doubles(view) ? value < bits_of(CELL_DOUBLE_LIMIT) : value <= INT64_MAX;
}

static bool runs_after(enum cell_change change, uint64_t state)
{
    return change == CELL_START || (change != CELL_STOP && (state & CELL_RUNNING));
}

static bool changes_nothing(enum cell_change change, uint64_t state)
{
    return change == ((state & CELL_RUNNING) ? CELL_START : CELL_STOP);
}

/* For the one thread that has switched the element. */
static void tell_storage(const struct pvar_view *view, size_t element, enum cell_change change)
{
    struct pvarium_watch_ *watch = entry_watch(view->pvar, element);
    if (watch && (change == CELL_START || change == CELL_STOP))
        watch_count(watch, change == CELL_START);
}

static uint64_t change_sum(struct pvar_view *view, size_t element, enum cell_change change,
                           uint64_t written)
{
    uint64_t state = view->states[element], next, before;
    do {
        uint64_t total = view->totals ? view->totals[element] : cell_stored(view, element);
        before = cell_sum(view, state, total);
        if (changes_nothing(change, state))
            return before;
        uint64_t after = change == CELL_RESET ? 0 : change == CELL_WRITE ? written : before;
        next = runs_after(change, state)
                   ? packed(view, cell_difference(view, total, after)) | CELL_RUNNING
                   : packed(view, after);
    } while (!atomic_compare_exchange_weak(&view->states[element], &state, next));
    tell_storage(view, element, change);
    return before;
}

static uint64_t change_mark(struct pvar_view *view, size_t element, enum cell_change change,
                            uint64_t written)
{
    const struct pvarium_row *row = &view->pvar->row;
    struct mark *mark = view->marks[element];
    uint64_t state = mark->state, next;
    do {
        if (changes_nothing(change, state))
            return state >> 1;
        uint64_t after = change == CELL_WRITE ? written : state >> 1;
        if (change == CELL_RESET)
            after = row_is_watermark(row) ? cell_stored(view, element) : 0;
        if (change == CELL_START && !row_is_watermark(row))
            mark->started_at = clock_nanoseconds();
        next = mark_state_for(after) | runs_after(change, state);
    } while (!atomic_compare_exchange_weak(&mark->state, &state, next));

    tell_storage(view, element, change);
    /* The level may have moved while the library could not see the mark yet. */
    if (row_is_watermark(row))
        mark_offer(mark, cell_stored(view, element), row_class(row) == PVARIUM_HIGHWATERMARK);
    return state >> 1;
}

uint64_t cell_change(struct pvar_view *view, size_t element, enum cell_change change,
                     uint64_t written)
{
    return view->marks ? change_mark(view, element, change, written)
                       : change_sum(view, element, change, written);
}
