#include "modules/transport/merge.h"

#include "common/array.h"
#include "common/schema.h"
#include "modules/transport/links.h"

#include <limits.h>

void transport_put_host(struct buffer *buffer, const struct host_entry *entry)
{
    buffer_put_int(buffer, entry->host_count);
    buffer_put_int(buffer, entry->host);
    buffer_put_string(buffer, entry->name);
    buffer_put_string(buffer, entry->layer);
    buffer_put_int(buffer, entry->reporters);
    buffer_put_number(buffer, entry->is_closed);
}

static void encode(const void *merged, struct buffer *buffer)
{
    const struct transport_part *part = merged;
    ARRAY_FOR_EACH(entry, part->hosts, part->count) {
        transport_put_host(buffer, entry);
        buffer_put_bytes(buffer, entry->ranks);
        for (int i = 0; !entry->is_closed && i < entry->reporters; i++) {
            buffer_put_int(buffer, entry->of_ranks[i].rank);
            buffer_put_bytes(buffer, entry->of_ranks[i].links);
        }
        if (entry->is_closed) {
            buffer_put_bytes(buffer, entry->links);
            buffer_put_bytes(buffer, entry->deviations);
            buffer_put_number(buffer, entry->is_cut);
        }
    }
}

static bool are_ranks(struct bytes ranges)
{
    struct cursor cursor = cursor_over(ranges);
    while (cursor_has_more(&cursor))
        cursor_range(&cursor, INT_MAX);
    return !cursor.has_failed;
}

static struct bytes take_links(struct cursor *cursor, int host_count, struct arena *arena)
{
    struct bytes links = cursor_bytes(cursor);
    return cursor_require(cursor, links_are_sound(links, host_count)) ? arena_copy(arena, links)
                                                                      : (struct bytes){0};
}

static struct bytes take_deviations(struct cursor *cursor, struct arena *arena)
{
    struct bytes deviations = cursor_bytes(cursor);
    for (struct cursor each = cursor_over(deviations); cursor_has_more(&each);) {
        cursor_string(&each), cursor_string(&each), cursor_number(&each);
        cursor_require(cursor, are_ranks(cursor_bytes(&each)));
    }
    return cursor->has_failed ? (struct bytes){0} : arena_copy(arena, deviations);
}

static struct host_entry *entry_for(struct transport_part *part, struct host_entry head,
                                    struct arena *arena)
{
    for (int i = part->count; !head.is_closed && i-- > 0;)
        if (!part->hosts[i].is_closed && part->hosts[i].host == head.host &&
            part->hosts[i].host_count == head.host_count)
            return &part->hosts[i];
    head.name = arena_copy_string(arena, head.name);
    head.layer = arena_copy_string(arena, head.layer);
    head.ranks = arena_copy(arena, head.ranks);
    struct host_entry *added = ARENA_APPEND(arena, part->hosts, part->count);
    *added = head;
    return added;
}

static void merge_host(struct transport_part *part, struct cursor *later, struct arena *arena)
{
    struct host_entry head = {.host_count = cursor_below(later, DUMP_MOST_RANKS + 1)};
    head.host = cursor_below(later, head.host_count);
    head.name = cursor_string(later);
    head.layer = cursor_string(later);
    int reporters = cursor_below(later, DUMP_MOST_RANKS + 1);
    head.is_closed = cursor_number(later);
    head.ranks = cursor_bytes(later);
    if (!cursor_require(later, are_ranks(head.ranks)))
        return;
    struct host_entry *entry = entry_for(part, head, arena);
    if (entry->is_closed) {
        entry->reporters = reporters;
        entry->links = take_links(later, entry->host_count, arena);
        entry->deviations = take_deviations(later, arena);
        entry->is_cut = cursor_number(later);
    }
    while (!entry->is_closed && !later->has_failed && reporters-- > 0) {
        int rank = cursor_below(later, DUMP_MOST_RANKS);
        struct bytes links = take_links(later, entry->host_count, arena);
        *ARENA_APPEND(arena, entry->of_ranks, entry->reporters) = (struct rank_links){rank, links};
    }
}

static void merge(void *part, struct cursor *later, struct arena *arena)
{
    while (cursor_has_more(later))
        merge_host(part, later, arena);
}

static bool join_and_judge(struct host_links *joined, const struct host_entry *entry)
{
    bool ok = true;
    for (int i = 0; ok && i < entry->reporters; i++)
        ok = links_join(joined, entry->of_ranks[i].links);
    for (int i = 0; ok && i < entry->reporters; i++)
        ok = links_judge_rank(joined, entry->of_ranks[i].rank, entry->of_ranks[i].links);
    return ok;
}

static void close_host(struct host_entry *entry, bool is_condensed, struct buffer *scratch,
                       struct arena *arena)
{
    struct host_links joined = {.host = entry->host, .host_count = entry->host_count};
    bool ok = join_and_judge(&joined, entry);
    entry->is_closed = true;
    entry->is_cut = is_condensed && links_cut(&joined);
    buffer_rewind(scratch);
    links_put(&joined, scratch);
    size_t size = scratch->size;
    for (int i = 0; i < joined.deviation_count; i++) {
        buffer_put_string(scratch, joined.deviations[i].method->name);
        buffer_put_string(scratch, joined.deviations[i].forgone->name);
        buffer_put_number(scratch, joined.deviations[i].is_on_host);
        buffer_put_ranges(scratch, &joined.deviations[i].ranks);
    }
    links_clear(&joined);
    arena_check(arena, ok && !scratch->has_failed);
    struct cursor both = cursor_over(arena_copy(arena, buffer_bytes(scratch)));
    entry->links = cursor_take(&both, size);
    entry->deviations = both.rest;
}

static void bound(void *merged, bool is_condensed, struct arena *arena)
{
    struct transport_part *part = merged;
    struct buffer scratch = {0};
    for (int i = 0; i < part->count; i++)
        if (!part->hosts[i].is_closed)
            close_host(&part->hosts[i], is_condensed, &scratch, arena);
    buffer_clear(&scratch);
}

const struct module_merge transport_merge = {.name = "transport",
                                             .size = sizeof(struct transport_part),
                                             .merge = merge,
                                             .encode = encode,
                                             .bound = bound};
