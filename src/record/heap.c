#include "record/heap.h"

#include "include/pvarium.h"
#include "record/pages.h"
#include "record/record.h"

#include <limits.h>
#include <pthread.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    LAST_RESTS_BYTES = 48 << 10
};

struct heap heap = {.kib = HEAP_DEFAULT_KIB};

static struct {
    pthread_mutex_t lock;
    _Atomic size_t size; /* it shrinks if the file's disk is full */
    size_t reserved;
    _Atomic uint32_t counts[ITEM_KINDS];
} state = {.lock = PTHREAD_MUTEX_INITIALIZER};

bool heap_open(void)
{
    if (state.size > 0)
        return true;
    pthread_mutex_lock(&state.lock);
    size_t size = (size_t)pvarium_load(&heap.kib) << 10;
    if (!heap.words && (heap.words = record_add_heap(size))) {
        record_head.heap_used = ITEM_FIRST * sizeof *heap.words;
        state.size = size;
    }
    pthread_mutex_unlock(&state.lock);
    return state.size > 0;
}

struct items heap_items(void)
{
    size_t used = record_head.heap_used;
    return (struct items){used > 0 ? heap.words : NULL, used / sizeof *heap.words};
}

static size_t limit_of(enum heap_share share)
{
    size_t size = state.size, usual = size - MIN(size, LAST_RESTS_BYTES);
    return share == HEAP_FOR_NAMES   ? usual / 2
           : share == HEAP_FOR_SITES ? usual / 8 * 7
           : share == HEAP_FOR_RESTS ? usual
                                     : size;
}

bool heap_has_room(size_t size, enum heap_share share)
{
    return record_head.heap_used + size <= limit_of(share);
}

uint32_t heap_count(enum item_kind kind)
{
    return state.counts[kind];
}

/* Under the lock. The file gets its pages only as they are needed. */
static bool reserve(size_t end)
{
    if (end <= state.reserved)
        return true;
    if (!record_make_writable((char *)heap.words + state.reserved, end - state.reserved)) {
        state.size = MAX(record_head.heap_used, state.reserved);
        return false;
    }
    state.reserved = roundup(end, (size_t)getpagesize());
    return true;
}

static void *append(enum item_kind kind, const void *model, size_t size, enum heap_share share)
{
    size_t used = record_head.heap_used, padded = roundup(size, sizeof *heap.words);
    if (!heap_has_room(padded, share) || !reserve(used + padded))
        return NULL;
    struct item_head *head = memcpy((char *)heap.words + used, model, size);
    _Atomic uint32_t *bucket = heap_bucket_of((const uint64_t *)(head + 1));
    *head = (struct item_head){kind, (uint32_t)padded, state.counts[kind]++, *bucket};
    record_head.heap_used = used + padded;
    *bucket = heap_reference_of(head);
    return head;
}

void *heap_add(enum item_kind kind, const void *model, size_t size, enum heap_share share)
{
    if (!heap_has_room(size, share))
        return NULL;
    pthread_mutex_lock(&state.lock);
    void *item = heap_find(kind, (const struct item_head *)model + 1);
    item = item ? item : append(kind, model, size, share);
    pthread_mutex_unlock(&state.lock);
    return item;
}

uint32_t heap_text(const char *text, enum heap_share share)
{
    size_t length = strnlen(text, PATH_MAX);
    uint64_t key[2] = {hash_add(HASH_START, text, length), length};
    const void *found = heap_find(ITEM_TEXT, key);
    if (found)
        return heap_reference_of(found);
    union {
        struct text_item item;
        char room[sizeof(struct text_item) + PATH_MAX + 1];
    } model = {{.hash = key[0], .length = length}};
    *(char *)mempcpy(model.room + sizeof model.item, text, length) = '\0';
    return heap_reference_of(heap_add(ITEM_TEXT, &model, sizeof model.item + length + 1, share));
}
