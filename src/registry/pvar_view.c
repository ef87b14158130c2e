#include "registry/pvar_view.h"

#include <limits.h>
#include <sys/param.h>

enum {
    RUNNING = 1
};

static uint64_t total_of(const struct pvar *pvar)
{
    return pvar->kind == PVAR_KIND_TIMER ? pvar->timer->nanoseconds : pvar->counter->total;
}

/* Stopping turns the baseline into total - baseline, and starting turns that back. */
static uint64_t toggled(const struct pvar *pvar, uint64_t state)
{
    return (total_of(pvar) - (state >> 1)) << 1 | (~state & RUNNING);
}

static uint64_t accumulated(const struct pvar_view *view)
{
    uint64_t state = view->state;
    return (state & RUNNING ? toggled(view->pvar, state) : state) >> 1;
}

static int text_capacity(const struct pvar *pvar)
{
    struct text measured = {0};
    pvar->print(&measured);
    size_t capacity = measured.length + pvar->growth() + 1;
    return (int)MIN(capacity, INT_MAX);
}

void pvar_view_open(struct pvar_view *view, const struct pvar *pvar)
{
    view->pvar = pvar;
    view->count = pvar->kind == PVAR_KIND_TEXT ? text_capacity(pvar) : 1;
    view->state = pvar->kind == PVAR_KIND_COUNTER ? toggled(pvar, 0) : 0;
}

void pvar_view_close(struct pvar_view *view)
{
    if (!pvar_is_continuous(view->pvar))
        pvar_view_set_running(view, false);
}

void pvar_view_set_running(struct pvar_view *view, bool running)
{
    uint64_t state = view->state;
    do {
        if ((bool)(state & RUNNING) == running)
            return;
    } while (!atomic_compare_exchange_weak(&view->state, &state, toggled(view->pvar, state)));

    if (running)
        view->pvar->timer->started_handles++;
    else
        view->pvar->timer->started_handles--;
}

static bool read_text(const struct pvar_view *view, char *value)
{
    struct text text = {.data = value, .size = (size_t)view->count};
    value[0] = '\0';
    view->pvar->print(&text);
    return text_fits(&text);
}

bool pvar_view_read(const struct pvar_view *view, void *value)
{
    switch (view->pvar->kind) {
    case PVAR_KIND_COUNTER:
        *(unsigned long long *)value = accumulated(view);
        break;
    case PVAR_KIND_TIMER:
        *(double *)value = clock_to_seconds(accumulated(view));
        break;
    case PVAR_KIND_INTEGER:
        *(int *)value = view->pvar->integer();
        break;
    case PVAR_KIND_TEXT:
        return read_text(view, value);
    }
    return true;
}
