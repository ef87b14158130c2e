#include "modules/regions/regions.h"

#include "common/clock.h"
#include "include/pvarium.h"
#include "modules/thread_region.h"
#include "mpi/mode.h"
#include "record/heap.h"
#include "record/record.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    MOST_DEPTH = 64,
    /* For the rest of each parent. */
    RESERVED_ITEMS = 256
};

struct open_regions {
    struct open_region {
        struct region_item *item;
        uint64_t name;    /* its hash */
        uint64_t repeats; /* further beginnings directly within itself */
    } stack[MOST_DEPTH];
    int depth;
    uint64_t uncounted; /* those beyond the stack, which count for its last */
};

SIGNAL_SAFE_THREAD_LOCAL struct thread_region thread_region;
static SIGNAL_SAFE_THREAD_LOCAL struct open_regions *open_in_thread;
static pthread_key_t thread_end;

uint64_t region_now(void)
{
    uint64_t ending = record_head.ending, now = ending > 0 ? ending : clock_nanoseconds();
    return record_elapsed(&record_head, now) - record_paused(&record_head, now);
}

static void show_innermost(const struct open_regions *open)
{
    const struct region_item *item = open->depth > 0 ? open->stack[open->depth - 1].item : NULL;
    thread_region = item ? (struct thread_region){(item->head.index + 1) * REGION_KEY_STEP,
                                                  heap_reference_of(item)}
                         : (struct thread_region){0};
}

static void end_innermost(struct open_regions *open, bool is_asked)
{
    struct region_item *item = open->stack[--open->depth].item;
    pvarium_add(&item->time, (region_now() << REGION_OPEN_BITS) - 1);
    if (!is_asked)
        pvarium_add(&item->left_open, 1);
    show_innermost(open);
}

static void end_thread(void *state)
{
    struct open_regions *open = state;
    while (open->depth > 0)
        end_innermost(open, false);
    open_in_thread = NULL;
    free(open);
}

static void watch_thread_ends(void)
{
    pthread_key_create(&thread_end, end_thread);
}

/* NULL when out of memory. */
static struct open_regions *open_regions(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!open_in_thread && heap_open() && (open_in_thread = calloc(1, sizeof *open_in_thread))) {
        pthread_once(&once, watch_thread_ends);
        pthread_setspecific(thread_end, open_in_thread);
    }
    return open_in_thread;
}

static struct region_item *find_or_add(struct region_item model, uint32_t most,
                                       enum heap_share share)
{
    struct region_item *item = heap_find(ITEM_REGION, &model.name);
    if (!item && heap_count(ITEM_REGION) < most)
        item = heap_add(ITEM_REGION, &model, sizeof model, share);
    return item && item->head.index < MOST_REGION_ITEMS ? item : NULL;
}

static struct region_item *item_for(const char *name, uint32_t parent)
{
    struct region_item model = {.name = heap_text(name, HEAP_FOR_NAMES), .parent = parent},
                       *item =
                           find_or_add(model, MOST_REGION_ITEMS - RESERVED_ITEMS, HEAP_FOR_NAMES);
    model.name = ITEM_REST;
    return item ? item : find_or_add(model, MOST_REGION_ITEMS, HEAP_FOR_RESTS);
}

static const char *or_unnamed(const char *name)
{
    return name && *name ? name : "(unnamed)";
}

static uint64_t hash_of(const char *name)
{
    return hash_add(HASH_START, name, strlen(name));
}

void region_begin(const char *name)
{
    struct open_regions *open = open_regions();
    if (!open)
        return;
    name = or_unnamed(name);
    uint64_t hash = hash_of(name);
    struct open_region *last = open->depth > 0 ? &open->stack[open->depth - 1] : NULL;
    struct region_item *item = NULL;
    if (last && last->name == hash && open->uncounted == 0) {
        item = last->item;
        last->repeats++;
    } else if (open->uncounted == 0 && open->depth < MOST_DEPTH &&
               (item = item_for(name, thread_region.item))) {
        pvarium_add(&item->time, 1 - (region_now() << REGION_OPEN_BITS));
        open->stack[open->depth++] = (struct open_region){item, hash, 0};
        show_innermost(open);
    } else {
        open->uncounted++;
    }
    if (item && traffic_is_on())
        pvarium_add(&item->calls, 1);
}

void region_end(const char *name)
{
    struct open_regions *open = open_regions();
    if (!open || (open->uncounted > 0 && open->uncounted--))
        return;
    name = or_unnamed(name);
    uint64_t hash = hash_of(name);
    int depth = open->depth;
    while (depth > 0 && open->stack[depth - 1].name != hash)
        depth--;
    if (depth == 0) {
        struct region_item *item = item_for(name, 0);
        if (item)
            pvarium_add(&item->stray_ends, 1);
        return;
    }
    while (open->depth > depth)
        end_innermost(open, false);
    if (open->stack[depth - 1].repeats > 0)
        open->stack[depth - 1].repeats--;
    else
        end_innermost(open, true);
}
