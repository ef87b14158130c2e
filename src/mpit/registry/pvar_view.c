#include "mpit/registry/pvar_view.h"

#include <stdlib.h>

unsigned pvar_shown_type(const struct registry_entry *pvar, bool integer_timers)
{
    if (row_is_in_seconds(&pvar->row))
        return integer_timers ? PVARIUM_TYPE_UINT64_ : PVARIUM_TYPE_DOUBLE_;
    return type_of_values(pvar->row.source.type);
}

static uint64_t element_of(const void *values, size_t element)
{
    uint64_t value;
    memcpy(&value, (const char *)values + element * sizeof value, sizeof value);
    return value;
}

static size_t count_of(const struct pvar_view *view)
{
    return (size_t)view->query.count;
}

static enum pvarium_status call_reader(const struct pvar_view *view, void *values)
{
    int status = PVARIUM_INVALID;
#define CALL_IF(T, type_code)                                                                      \
    if (view->kept_type == (type_code))                                                            \
        status = ((int (*)(const struct pvarium_query *,                                           \
                           __typeof__(T) *))view->pvar->row.source.read)(&view->query, values);
    PVARIUM_VALUE_TYPES_(CALL_IF)
    return status == PVARIUM_OK || status == PVARIUM_NO_MEMORY ? (enum pvarium_status)status
                                                               : PVARIUM_INVALID;
}

static enum pvarium_status read_callback(struct pvar_view *view, void *values)
{
    /* Again if another thread has meanwhile taken later totals as the baselines. */
    unsigned taken;
    do {
        taken = view->totals_taken;
        enum pvarium_status status = call_reader(view, values);
        if (status != PVARIUM_OK)
            return status;
        for (size_t i = 0; view->states && i < count_of(view); i++)
            cell_show(view, values, i, cell_sum(view, view->states[i], element_of(values, i)));
    } while (taken != view->totals_taken);
    return PVARIUM_OK;
}

static void read_storage(const struct pvar_view *view, void *values)
{
    for (size_t i = 0; i < count_of(view); i++) {
        if (view->kept_type == PVARIUM_TYPE_CHAR_)
            ((char *)values)[i] = pvarium_load((char *)row_storage(&view->pvar->row, i));
        else
            cell_show_stored(view, values, i);
    }
}

enum pvarium_status pvar_view_read(struct pvar_view *view, void *values)
{
    if (!refcount_enter(&view->pvar->refcount, view->generation))
        return PVARIUM_ABSENT;
    enum pvarium_status status = PVARIUM_OK;
    if (view->pvar->row.source.read)
        status = read_callback(view, values);
    else
        read_storage(view, values);
    refcount_leave(&view->pvar->refcount);
    if (view->kept_type == PVARIUM_TYPE_CHAR_ && strnlen(values, count_of(view)) == count_of(view))
        ((char *)values)[count_of(view) - 1] = '\0';
    return status;
}

static uint64_t written_at(const struct pvar_view *view, const void *written, size_t element)
{
    return written ? cell_converted(element_of(written, element), view->shown_type, view->kept_type)
                   : 0;
}

static enum pvarium_status change_all(struct pvar_view *view, enum cell_change change,
                                      const void *written, void *before)
{
    if (!refcount_enter(&view->pvar->refcount, view->generation))
        return PVARIUM_ABSENT;
    enum pvarium_status status = PVARIUM_OK;
    if (view->totals) {
        pthread_mutex_lock(&view->totals_lock);
        status = call_reader(view, view->totals);
        view->totals_taken++;
    }
    for (size_t i = 0; status == PVARIUM_OK && i < count_of(view); i++) {
        uint64_t held = cell_change(view, i, change, written_at(view, written, i));
        if (before)
            cell_show(view, before, i, held);
    }
    if (view->totals)
        pthread_mutex_unlock(&view->totals_lock);
    refcount_leave(&view->pvar->refcount);
    return status;
}

enum pvarium_status pvar_view_set_running(struct pvar_view *view, bool running)
{
    /* A watermark begins at the level of its first start, not of its allocation. */
    if (running && view->marks && !atomic_exchange(&view->has_start_value, true))
        change_all(view, CELL_RESET, NULL, NULL);
    return change_all(view, running ? CELL_START : CELL_STOP, NULL, NULL);
}

enum pvarium_status pvar_view_reset(struct pvar_view *view, void *values)
{
    return change_all(view, CELL_RESET, NULL, values);
}

enum pvarium_status pvar_view_write(struct pvar_view *view, const void *values)
{
    for (size_t i = 0; i < count_of(view); i++)
        if (!cell_can_hold(view, written_at(view, values, i)))
            return PVARIUM_INVALID;
    view->has_start_value = true;
    return change_all(view, CELL_WRITE, values, NULL);
}

static void release(struct pvar_view *view)
{
    for (size_t i = 0; view->marks && i < count_of(view) && view->marks[i]; i++)
        mark_give_back(view->marks[i]);
    free(view->marks);
    free((void *)view->states);
    free(view->totals);
}

static bool allocate(struct pvar_view *view)
{
    const struct pvarium_row *row = &view->pvar->row;
    size_t room = count_of(view) > 0 ? count_of(view) : 1;
    if (row_is_sum(row) && !row_has_marks(row)) {
        view->states = calloc(room, sizeof *view->states);
        view->totals = row->source.read ? calloc(room, sizeof *view->totals) : NULL;
        return view->states && (view->totals || !row->source.read);
    }
    if (!row_has_marks(row))
        return true;
    view->marks = calloc(room, sizeof(struct mark *));
    for (size_t i = 0; view->marks && i < count_of(view); i++) {
        view->marks[i] = mark_take(&view->pvar->marks[i]);
        if (!view->marks[i])
            return false;
    }
    return view->marks != NULL;
}

static bool measure(struct pvar_view *view)
{
    const struct pvarium_row *row = &view->pvar->row;
    view->query.context = row->context;
    view->query.count =
        row->source.length ? row->source.length(&view->query) : (int)row->source.count;
    return view->query.count >= (view->kept_type == PVARIUM_TYPE_CHAR_);
}

static enum pvarium_status set_up(struct pvar_view *view)
{
    const struct pvarium_row *row = &view->pvar->row;
    if (!measure(view))
        return PVARIUM_INVALID;
    view->is_stored_number =
        view->query.count == 1 && !row->source.read && view->kept_type != PVARIUM_TYPE_CHAR_;
    if (!allocate(view))
        return PVARIUM_NO_MEMORY;
    if (row_is_continuous(row) && (view->states || view->marks))
        return pvar_view_set_running(view, true);
    return view->marks ? pvar_view_reset(view, NULL) : PVARIUM_OK;
}

static struct pvar_view blank_view(struct registry_entry *pvar, struct pvar_view_options options)
{
    return (struct pvar_view){
        .pvar = pvar,
        .generation = pvar->refcount.generation,
        .query = {.size = sizeof(struct pvarium_query),
                  .name = pvar->row.name,
                  .comm = options.comm},
        .kept_type = type_of_values(pvar->row.source.type),
        .shown_type = pvar_shown_type(pvar, options.integer_timers),
        .totals_lock = PTHREAD_MUTEX_INITIALIZER,
    };
}

enum pvarium_status pvar_view_open(struct pvar_view *view, struct registry_entry *pvar,
                                   struct pvar_view_options options)
{
    *view = blank_view(pvar, options);
    if (!refcount_enter(&pvar->refcount, view->generation))
        return PVARIUM_ABSENT;
    enum pvarium_status status = set_up(view);
    refcount_leave(&pvar->refcount);
    if (status != PVARIUM_OK)
        release(view);
    return status;
}

void pvar_view_close(struct pvar_view *view)
{
    if (view->marks || view->pvar->row.source.type == STOPWATCH_TYPE)
        pvar_view_set_running(view, false);
    release(view);
}

static enum pvarium_status call_into(const struct pvar_view *view, struct buffer *values)
{
    size_t size = type_size(view->kept_type);
    char *room = buffer_extend(values, (count_of(view) + 1) * size);
    if (!room)
        return PVARIUM_NO_MEMORY;
    /* Only a text's first byte, since its room may be far more than it takes. */
    memset(room, 0, size == 1 ? 1 : count_of(view) * size);
    enum pvarium_status status = call_reader(view, room);
    room[count_of(view) * size - (size == 1)] = '\0';
    for (size_t i = 0; view->kept_type != view->shown_type && i < count_of(view); i++)
        cell_show(view, room, i, element_of(room, i));
    return status;
}

enum pvarium_status pvar_call_back(struct registry_entry *pvar, struct pvar_view_options options,
                                   int most, struct buffer *values, int *count)
{
    struct pvar_view view = blank_view(pvar, options);
    if (!refcount_enter(&pvar->refcount, view.generation))
        return PVARIUM_ABSENT;
    enum pvarium_status status = !measure(&view)           ? PVARIUM_INVALID
                                 : view.query.count > most ? PVARIUM_OK
                                                           : call_into(&view, values);
    refcount_leave(&pvar->refcount);
    *count = view.query.count;
    return status;
}
