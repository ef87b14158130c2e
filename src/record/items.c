#include "record/items.h"

#include "include/pvarium.h"

static const size_t least_sizes[ITEM_KINDS] = {
    [ITEM_TEXT] = sizeof(struct text_item) + 1, [ITEM_FRAME] = sizeof(struct frame_item),
    [ITEM_COMM] = sizeof(struct comm_item),     [ITEM_REGION] = sizeof(struct region_item),
    [ITEM_SITE] = sizeof(struct usage_item),    [ITEM_FILE] = sizeof(struct usage_item),
    [ITEM_SIZE] = sizeof(struct size_item),     [ITEM_WAIT] = sizeof(struct wait_item)};

static const struct item_head *head_at(struct items items, uint64_t reference)
{
    size_t room = reference >= ITEM_FIRST && reference < items.count
                      ? (items.count - reference) * sizeof *items.words
                      : 0;
    if (room < sizeof(struct item_head))
        return NULL;
    const struct item_head *head = (const struct item_head *)(items.words + reference);
    bool is_sound = head->kind < ITEM_KINDS && head->size >= sizeof *head && head->size <= room &&
                    head->size >= least_sizes[head->kind] && head->size % sizeof *items.words == 0;
    return is_sound ? head : NULL;
}

const void *item_at(struct items items, uint64_t reference, enum item_kind kind)
{
    const struct item_head *head = head_at(items, reference);
    return head && head->kind == kind ? head : NULL;
}

const void *item_before(struct items items, uint64_t reference, enum item_kind kind,
                        const void *later)
{
    const void *item = item_at(items, reference, kind);
    return item && item < later ? item : NULL;
}

const char *item_text(struct items items, uint64_t reference)
{
    const struct text_item *item = item_at(items, reference, ITEM_TEXT);
    return item && ((const char *)item)[item->head.size - 1] == '\0' ? item->text : "";
}

static const struct item_head *head_after(struct items items, const struct item_head *head)
{
    if (!head)
        return head_at(items, ITEM_FIRST);
    return head_at(items, (size_t)((const uint64_t *)head - items.words) +
                              head->size / sizeof *items.words);
}

const void *item_next(struct items items, const void *item, enum item_kind kind)
{
    const struct item_head *head = head_after(items, item);
    while (head && head->kind != kind)
        head = head_after(items, head);
    return head;
}

void usage_join(struct usage *sum, struct usage other)
{
    sum->calls += other.calls;
    sum->sized_calls += other.sized_calls;
    sum->bytes += other.bytes;
    sum->nanoseconds += other.nanoseconds;
    sum->longest = other.longest > sum->longest ? other.longest : sum->longest;
    if (other.shortest > 0 && (sum->shortest == 0 || other.shortest < sum->shortest)) {
        sum->shortest = other.shortest;
        sum->shortest_bytes = other.shortest_bytes;
    }
    sum->in_polls += other.in_polls;
    sum->between_polls += other.between_polls;
    sum->estimated += other.estimated;
}

static struct usage load_usage(const struct usage *usage)
{
    return (struct usage){pvarium_load(&usage->calls),
                          pvarium_load(&usage->sized_calls),
                          pvarium_load(&usage->bytes),
                          pvarium_load(&usage->nanoseconds),
                          pvarium_load(&usage->longest),
                          pvarium_load(&usage->shortest),
                          pvarium_load(&usage->shortest_bytes),
                          pvarium_load(&usage->in_polls),
                          pvarium_load(&usage->between_polls),
                          pvarium_load(&usage->estimated),
                          0};
}

bool usage_walk_next(struct usage_walk *walk)
{
    while ((walk->at = head_after(walk->items, walk->at))) {
        const struct size_item *size = (const struct size_item *)walk->at;
        if (walk->at->kind == walk->kind) {
            walk->item = (const struct usage_item *)walk->at;
            walk->size_class = SIZE_UNKNOWN;
            walk->usage = load_usage(&walk->item->usage);
            walk->usage.sized_calls = 0;
            return true;
        }
        if (walk->at->kind == ITEM_SIZE && size->size_class < SIZE_UNKNOWN &&
            (walk->item = item_at(walk->items, size->of, walk->kind))) {
            walk->size_class = (unsigned)size->size_class;
            walk->usage = load_usage(&size->usage);
            return true;
        }
    }
    return false;
}

uint64_t region_item_nanoseconds(const struct region_item *region, uint64_t now)
{
    uint64_t word = pvarium_load(&region->time), threads = word % (1 << REGION_OPEN_BITS);
    /* A rank that was killed may have begun it after its last sign of life. */
    int64_t time = (int64_t)(word + (threads * now << REGION_OPEN_BITS));
    return time > 0 ? (uint64_t)time >> REGION_OPEN_BITS : 0;
}

int region_item_threads(const struct region_item *region)
{
    return (int)(pvarium_load(&region->time) % (1 << REGION_OPEN_BITS));
}

bool region_item_is_outermost(struct items items, const struct region_item *region)
{
    const struct region_item *outer = region;
    do
        outer = item_before(items, outer->parent, ITEM_REGION, outer);
    while (outer && outer->name != region->name);
    return !outer;
}
