/* What the heap of a rank record holds: call sites and all else that a rank finds as it runs. Items
 * never move or go, and refer only to earlier ones. A reference counts words from the start. */
#ifndef PVARIUM_RECORD_ITEMS_H
#define PVARIUM_RECORD_ITEMS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    ITEM_NONE,
    ITEM_REST, /* stands for all for which there was no room */
    ITEM_FIRST
};

enum item_kind {
    ITEM_TEXT = 1,
    ITEM_FRAME,
    ITEM_COMM,
    ITEM_REGION,
    ITEM_SITE,
    ITEM_FILE,
    ITEM_SIZE,
    ITEM_WAIT,
    /* Only the rank itself reads these. */
    ITEM_CODE,
    ITEM_PYTHON_CODE,
    ITEM_KINDS
};

/* Two words follow it, which are the item's key. */
struct item_head {
    uint32_t kind, size;
    uint32_t index; /* among those of its kind */
    uint32_t next;  /* with the same hash */
};

struct text_item {
    struct item_head head;
    uint64_t hash, length;
    char text[];
};

/* A place in an object file, or in a script. */
struct frame_item {
    struct item_head head;
    uint32_t path;
    uint32_t name : 31, is_script : 1; /* the script's function, or what tells the object's build */
    uint32_t position;                 /* a line, or an address in the object file */
    uint32_t outer;                    /* the frame that called it */
};

struct comm_item {
    struct item_head head;
    uint32_t name, maker; /* the second is a site, and only one of the two is given */
    uint32_t size;
    uint32_t members; /* a text of their world ranks, or 0 for an intercommunicator */
};

enum {
    REGION_OPEN_BITS = 10,
    MOST_REGION_ITEMS = 2047
};

/* A region within its parents. */
struct region_item {
    struct item_head head;
    uint64_t name, parent;
    uint64_t calls;
    /* Its ends less its beginnings, above the number of threads that are in it: one word, so that
     * a reader finds the two in step. */
    uint64_t time;
    uint64_t left_open, stray_ends;
};

enum {
    SIZE_UNKNOWN = 64 /* in place of a size class */
};

static inline unsigned size_class_of(uint64_t bytes)
{
    return 63 ^ (unsigned)__builtin_clzll(2 * bytes + 1);
}

struct usage {
    uint64_t calls, sized_calls, bytes, nanoseconds, longest;
    uint64_t shortest, shortest_bytes; /* of one call, or 0 */
    uint64_t in_polls, between_polls;  /* nanoseconds of loops that test */
    uint64_t estimated;                /* of the nanoseconds, for calls that were not timed */
    uint64_t unusual;                  /* from so many nanoseconds on, a call takes the long way */
};

void usage_join(struct usage *sum, struct usage other);

/* The calls of one function at a call site or on a file, but for those that a size_item has. */
struct usage_item {
    struct item_head head;
    struct usage_key {
        uint32_t place; /* a frame, or a file's path */
        uint32_t function, comm, region;
    } key;
    struct usage usage;
};

/* A call is among the `calls` of its usage_item as it begins, and among the `sized_calls` here once
 * it has succeeded. */
struct size_item {
    struct item_head head;
    uint64_t of, size_class;
    struct usage usage;
};

/* The time spent waiting for a peer, or else for a nonblocking collective. */
struct wait_item {
    struct item_head head;
    int64_t peer; /* a world rank, or negative */
    uint32_t comm, function;
    uint64_t nanoseconds;
};

/* Of this process or a copy, which may be damaged. */
struct items {
    const uint64_t *words;
    size_t count;
};

/* NULL unless an item of that kind is there. */
const void *item_at(struct items items, uint64_t reference, enum item_kind kind);

/* The same for one that must come before `later`, so that no chain is endless. */
const void *item_before(struct items items, uint64_t reference, enum item_kind kind,
                        const void *later);

/* Empty if there is none. */
const char *item_text(struct items items, uint64_t reference);

/* The first of that kind after `item`, which is NULL at the start. */
const void *item_next(struct items items, const void *item, enum item_kind kind);

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `item` */
#define ITEMS_FOR_EACH(tag, item, items, kind)                                                     \
    for (const struct tag *item = item_next(items, NULL, kind); item;                              \
         item = item_next(items, item, kind))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Steps through the usage items of one kind and their sizes. Zero all but `items` and `kind`. */
struct usage_walk {
    struct items items;
    enum item_kind kind;
    const struct item_head *at;

    const struct usage_item *item;
    unsigned size_class;
    struct usage usage; /* a copy */
};

bool usage_walk_next(struct usage_walk *walk);

/* Up to `now`, which is the rank's counted time. */
uint64_t region_item_nanoseconds(const struct region_item *region, uint64_t now);
int region_item_threads(const struct region_item *region);

/* Whether no parent has its name. The time of one that has is in that parent's already. */
bool region_item_is_outermost(struct items items, const struct region_item *region);

#endif
