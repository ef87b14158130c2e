#include "profile/item_rows.h"

#include <sys/param.h>

void item_put_frames(struct buffer *buffer, struct items items, uint32_t frame)
{
    size_t beginning = buffer_begin_bytes(buffer);
    for (const struct frame_item *at = item_at(items, frame, ITEM_FRAME); at;
         at = item_before(items, at->outer, ITEM_FRAME, at)) {
        buffer_put_number(buffer, at->is_script);
        buffer_put_string(buffer, item_text(items, at->path));
        buffer_put_string(buffer, item_text(items, at->name));
        buffer_put_number(buffer, at->position);
    }
    buffer_end_bytes(buffer, beginning);
}

void item_put_comm(struct buffer *buffer, struct items items, uint32_t comm)
{
    size_t beginning = buffer_begin_bytes(buffer);
    const struct comm_item *item = item_at(items, comm, ITEM_COMM);
    const struct usage_item *maker = item ? item_at(items, item->maker, ITEM_SITE) : NULL;
    if (item) {
        buffer_put_string(buffer, item_text(items, item->name));
        buffer_put_number(buffer, item->size);
        buffer_put_string(buffer, maker ? item_text(items, maker->key.function) : "");
        item_put_frames(buffer, items, maker ? maker->key.place : 0);
    }
    buffer_end_bytes(buffer, beginning);
}

void item_put_site(struct buffer *buffer, struct items items, const struct usage_item *site)
{
    if (site->key.place == ITEM_REST)
        return;
    item_put_frames(buffer, items, site->key.place);
    item_put_comm(buffer, items, site->key.comm);
}

bool region_walk_next(struct region_walk *walk)
{
    if (walk->name && !*walk->name)
        return false;
    walk->name = "";
    for (const struct region_item *region;
         !*walk->name && (region = item_at(walk->items, walk->next, ITEM_REGION));) {
        walk->next = region->parent < walk->next ? region->parent : 0;
        if (region_item_is_outermost(walk->items, region))
            walk->name = item_text(walk->items, region->name);
    }
    return true;
}

static void add_usage(struct table_row *row, int cell, struct usage usage, struct arena *arena)
{
    row->figures[FIGURE_CALLS].sum += usage.calls;
    row->figures[FIGURE_BYTES].sum += usage.bytes;
    row->figures[FIGURE_TIME].sum += usage.nanoseconds;
    row->figures[FIGURE_LONGEST].sum = MAX(row->figures[FIGURE_LONGEST].sum, usage.longest);
    table_row_add_cell(row, cell, usage, arena);
}

void item_rows_put(const struct row_maker *maker, struct items items, struct table_owner owner,
                   struct buffer *part, struct arena *arena)
{
    struct table table = {0};
    for (struct usage_walk walk = {.items = items, .kind = maker->kind}; usage_walk_next(&walk);) {
        buffer_rewind(part);
        bool is_used =
            walk.usage.calls > 0 || walk.usage.sized_calls > 0 || walk.usage.nanoseconds > 0;
        const char *group = is_used ? maker->name(&walk, part) : NULL;
        arena_check(arena, !part->has_failed);
        table.is_cut |= walk.item->key.region == ITEM_REST;
        int cell = maker->cell ? maker->cell(&walk) : (int)walk.size_class;
        for (struct region_walk regions = {.items = items, .next = walk.item->key.region};
             group && region_walk_next(&regions);)
            add_usage(table_row_for(&table,
                                    (struct table_key){regions.name, group, buffer_bytes(part)},
                                    arena),
                      cell, walk.usage, arena);
    }
    buffer_rewind(part);
    table_put_of_rank(&table, owner, part, arena);
}
