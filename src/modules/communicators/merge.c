#include "modules/communicators/merge.h"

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
    part->is_cut |= cursor_number(later) != 0;
    while (cursor_has_more(later)) {
        uint64_t count = cursor_number(later);
        add_kind(part, (struct used_kind){cursor_bytes(later), count}, arena);
    }
}

static void encode(const void *merged, struct buffer *buffer)
{
    const struct communicators_part *part = merged;
    buffer_put_number(buffer, part->is_cut);
    for (int i = 0; i < part->count; i++) {
        buffer_put_number(buffer, part->kinds[i].count);
        buffer_put_bytes(buffer, part->kinds[i].kind);
    }
}

const struct module_merge communicators_merge = {.name = "communicators",
                                                 .size = sizeof(struct communicators_part),
                                                 .merge = merge,
                                                 .encode = encode};
