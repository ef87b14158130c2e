#include "registry/marks.h"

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

static void offer_to_all(struct pvarium_watch_ *watch, uint64_t value, bool is_high)
{
    struct mark *_Atomic *list = __atomic_load_n(&watch->link, __ATOMIC_ACQUIRE);
    for (struct mark *mark = list ? *list : NULL; mark; mark = mark->next)
        mark_offer(mark, value, is_high);
}

void marks_notify(struct pvarium_level *level, uint64_t value)
{
    offer_to_all(&level->high_, value, true);
    offer_to_all(&level->low_, value, false);
}
