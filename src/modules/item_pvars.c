#include "modules/item_pvars.h"

#include "common/clock.h"
#include "mpi/mode.h"
#include "record/heap.h"
#include "record/transfer.h"

#include <inttypes.h>
#include <sys/param.h>

#define REST "(others)"

enum {
    ROOM_TO_GROW = 1 << 20
};

int item_pvar_measure(const struct pvarium_query *query)
{
    const struct item_pvar *pvar = query->context;
    traffic_note_timer();
    if (!traffic_profile())
        return -1;
    if (!pvar->print)
        return pvar->length > 0 ? pvar->length : (heap.kib << 10) / (int)sizeof(struct usage_item);
    struct text measured = {0};
    pvar->print(heap_items(), &measured);
    return (int)measured.length + ROOM_TO_GROW;
}

int item_pvar_read_text(const struct pvarium_query *query, char *value)
{
    struct text text = {.data = value, .size = (size_t)query->count};
    value[0] = '\0';
    ((const struct item_pvar *)query->context)->print(heap_items(), &text);
    return text_fits(&text) ? PVARIUM_OK : PVARIUM_NO_MEMORY;
}

int item_pvar_read_sums(const struct pvarium_query *query, uint64_t *values)
{
    const struct item_pvar *pvar = query->context;
    memset(values, 0, (size_t)query->count * sizeof *values);
    for (struct usage_walk walk = {.items = heap_items(), .kind = pvar->kind};
         usage_walk_next(&walk);)
        pvar->add(&walk, values, query);
    return PVARIUM_OK;
}

int item_pvar_read_seconds(const struct pvarium_query *query, double *seconds)
{
    void *words = seconds;
    int status = ((const struct item_pvar *)query->context)->read(query, words);
    for (int i = 0; i < query->count; i++) {
        uint64_t nanoseconds;
        memcpy(&nanoseconds, &seconds[i], sizeof nanoseconds);
        memcpy(&seconds[i], &(double){clock_to_seconds(nanoseconds)}, sizeof *seconds);
    }
    return status;
}

void item_pvar_add_at(uint32_t element, const struct usage_walk *walk, uint64_t *values,
                      const struct pvarium_query *query)
{
    enum usage_figure figure = ((const struct item_pvar *)query->context)->figure;
    const struct usage *usage = &walk->usage;
    if (element >= (uint32_t)query->count)
        return;
    if (figure == USAGE_LONGEST)
        values[element] = MAX(values[element], usage->longest);
    else
        values[element] += figure == USAGE_CALLS     ? usage->calls
                           : figure == USAGE_BYTES   ? usage->bytes
                           : figure == USAGE_POLLING ? usage->between_polls
                           : figure == USAGE_WAITING ? transfer_own_waiting(walk)
                                                     : usage->nanoseconds;
}

void item_pvar_add_to_own(const struct usage_walk *walk, uint64_t *values,
                          const struct pvarium_query *query)
{
    item_pvar_add_at(walk->item->head.index, walk, values, query);
}

void item_print_text(struct items items, uint64_t text, struct text *line)
{
    size_t before = line->length;
    text_append(line, "%s", text == ITEM_REST ? REST : item_text(items, text));
    if (text_fits(line))
        text_disarm(line->data + before);
}

void item_print_frames(struct items items, uint32_t frame, struct text *line)
{
    if (frame == ITEM_REST)
        text_append(line, REST);
    for (const struct frame_item *at = item_at(items, frame, ITEM_FRAME); at;
         at = item_at(items, at->outer, ITEM_FRAME)) {
        item_print_text(items, at->path, line);
        text_append(line, at->is_script ? ":%" PRIu32 "%s" : "+%#" PRIx32 "%s", at->position,
                    at->outer ? " < " : "");
    }
}

void item_print_comm(struct items items, uint32_t comm, struct text *line)
{
    const struct comm_item *item = item_at(items, comm, ITEM_COMM);
    const struct usage_item *maker = item ? item_at(items, item->maker, ITEM_SITE) : NULL;
    item_print_text(items, item ? item->name : comm, line);
    if (!maker)
        return;
    item_print_text(items, maker->key.function, line);
    text_append(line, " at ");
    item_print_frames(items, maker->key.place, line);
}

void item_print_region(struct items items, uint64_t region, struct text *line)
{
    const struct region_item *item = item_at(items, region, ITEM_REGION);
    item_print_text(items, item ? item->name : region, line);
}

void item_print_sizes(struct items items, enum item_kind kind, struct text *lines)
{
    for (struct usage_walk walk = {.items = items, .kind = kind}; usage_walk_next(&walk);)
        if (walk.usage.sized_calls > 0)
            text_append(lines, "%" PRIu32 "\t%u\t%" PRIu64 "\n", walk.item->head.index,
                        walk.size_class, walk.usage.sized_calls);
}
