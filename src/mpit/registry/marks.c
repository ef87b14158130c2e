#include "mpit/registry/marks.h"

#include "common/clock.h"

#include <stdlib.h>

struct mark *mark_take(struct mark *_Atomic *list)
{
    for (struct mark *mark = *list; mark; mark = mark->next)
        if (!atomic_exchange(&mark->is_taken, true))
            return mark;
    struct mark *mark = malloc(sizeof *mark);
    if (!mark)
        return NULL;
    *mark = (struct mark){.next = *list, .is_taken = true};
    while (!atomic_compare_exchange_weak(list, &mark->next, mark))
        continue;
    return mark;
}

void mark_give_back(struct mark *mark)
{
    mark->state = 0;
    mark->is_taken = false;
}

void mark_offer(struct mark *mark, uint64_t value, bool is_high)
{
    uint64_t state = mark->state, offered = mark_state_for(value) | 1;
    while ((state & 1) && (is_high ? offered > state : offered < state) &&
           !atomic_compare_exchange_weak(&mark->state, &state, offered))
        continue;
}

static struct mark *first_mark(struct pvarium_watch_ *watch)
{
    struct mark *_Atomic *list = __atomic_load_n(&watch->link, __ATOMIC_ACQUIRE);
    return list ? *list : NULL;
}

void marks_notify(struct pvarium_level *level, uint64_t value)
{
    for (struct mark *mark = first_mark(&level->high_); mark; mark = mark->next)
        mark_offer(mark, value, true);
    for (struct mark *mark = first_mark(&level->low_); mark; mark = mark->next)
        mark_offer(mark, value, false);
}

/* A handle that started later gets no part of it. The beginning is known only because another
 * handle was started, which must not show in this one. */
void marks_end_interval(struct pvarium_timer *timer, uint64_t began)
{
    uint64_t length = clock_nanoseconds() - began;
    for (struct mark *mark = first_mark(&timer->watch_); mark; mark = mark->next) {
        uint64_t state = mark->state;
        while ((state & 1) && mark->started_at <= began &&
               !atomic_compare_exchange_weak(&mark->state, &state, state + (length << 1)))
            continue;
    }
}
