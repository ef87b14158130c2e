#include "modules/communicators/merge.h"
#include "profile/item_rows.h"
#include "profile/rank_values.h"

#include <sys/param.h>

enum {
    MOST_KINDS = 1024,
    MOST_BYTES = 8 << 20
};

/* Ranks that share a communicator all report it, so counts do not add up. */
static void add_kind(struct communicators_part *part, struct used_kind used, struct arena *arena)
{
    for (int i = 0; i < part->count; i++) {
        if (bytes_equal(part->kinds[i].kind, used.kind)) {
            part->kinds[i].count = MAX(part->kinds[i].count, used.count);
            return;
        }
    }
    if (part->count == MOST_KINDS || part->bytes + used.kind.size > MOST_BYTES) {
        part->is_cut = true;
        return;
    }
    part->bytes += used.kind.size;
    used.kind = arena_copy(arena, used.kind);
    *ARENA_APPEND(arena, part->kinds, part->count) = used;
}

static void merge(void *merged, struct cursor *later, struct arena *arena)
{
    struct communicators_part *part = merged;
    struct cursor times = cursor_over(cursor_bytes(later));
    table_merge(&part->times, &times, arena);
    cursor_require(later, !times.has_failed);
    part->is_cut |= cursor_number(later) != 0;
    while (cursor_has_more(later)) {
        uint64_t count = cursor_number(later);
        add_kind(part, (struct used_kind){cursor_bytes(later), count}, arena);
    }
}

static void encode(const void *merged, struct buffer *buffer)
{
    const struct communicators_part *part = merged;
    size_t beginning = buffer_begin_bytes(buffer);
    table_put(&part->times, buffer);
    buffer_end_bytes(buffer, beginning);
    buffer_put_number(buffer, part->is_cut);
    for (int i = 0; i < part->count; i++) {
        buffer_put_number(buffer, part->kinds[i].count);
        buffer_put_bytes(buffer, part->kinds[i].kind);
    }
}

static const char *name_comm(const struct usage_walk *walk, struct buffer *name)
{
    const struct comm_item *comm = item_at(walk->items, walk->item->key.comm, ITEM_COMM);
    if (comm && comm->name != ITEM_REST)
        item_put_comm(name, walk->items, walk->item->key.comm);
    return walk->item->key.comm ? "" : NULL;
}

static void read_rank(struct rank_values *values, const struct record_copy *record,
                      struct cursor *sampled, struct buffer *part)
{
    item_rows_put(&(struct row_maker){.kind = ITEM_SITE, .name = name_comm},
                  record_copy_items(record), rank_values_owner(values), part, values->arena);
    arena_check(values->arena, !part->has_failed);
    struct bytes times = arena_copy(values->arena, buffer_bytes(part));
    buffer_rewind(part);
    buffer_put_bytes(part, times);
    buffer_append(part, sampled->rest.data, sampled->rest.size);
}

const struct module_merge communicators_merge = {.name = "communicators",
                                                 .size = sizeof(struct communicators_part),
                                                 .read = read_rank,
                                                 .merge = merge,
                                                 .encode = encode};
