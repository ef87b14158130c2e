#include "runtime/wrappers/profiled.h"

#include "modules/calls/overhead.h"
#include "modules/communicators/items.h"
#include "modules/sites/depth.h"
#include "modules/sites/stack.h"
#include "modules/waits/waits.h"
#include "record/transfer.h"
#include "runtime/wrappers/transfers.h"

#include <sys/param.h>

enum {
    LEAST_WAIT_NANOSECONDS = 20000 /* a shorter call is not asked whom it has waited for */
};

static uint32_t name_of(enum counted_function function)
{
    static _Atomic uint32_t names[COUNTED_FUNCTIONS];
    if (!names[function])
        names[function] = heap_text(counters_name_of(function), HEAP_FOR_LAST_RESTS);
    return names[function];
}

static uint32_t comm_of(const struct call *call)
{
    if (call->file_comm)
        return call_kind_of(counters_name_of(function_of(call))) == CALL_COLLECTIVE
                   ? call->file_comm
                   : 0;
    return call->comm ? comm_item_of(call->comm) : 0;
}

struct site_call profiled_look_up(const struct call *call, const void *caller, bool may_cache)
{
    enum counted_function function = function_of(call);
    uint64_t epoch = cache_epoch, began = call_now(call);
    struct callers callers =
        stack_find_callers(caller, counters_name_of(function), sites_call_depth());
    const struct usage_key key = {callers.frame, name_of(function), comm_of(call),
                                  thread_region.item};
    may_cache &= callers.address && (!call->comm || key.comm) && call->timing == TIMED_BY_CYCLES &&
                 !call->needs_general;
    struct site_call found = {usage_find(ITEM_SITE, key, HEAP_FOR_SITES), callers.address,
                              may_cache ? site_cache_of_caller(call->is_concurrent) : NULL, epoch};
    uint64_t elapsed = call_now(call) - began;
    overhead_add(call->timing == TIMED_BY_CYCLES ? cycles_to_nanoseconds(elapsed) : elapsed);
    return found;
}

uint64_t profiled_note_unusual(struct usage *usage, uint64_t bytes, bool may_wait,
                               uint64_t nanoseconds)
{
    if (nanoseconds >= CYCLES_NEGATIVE || nanoseconds == 0)
        return 0;
    usage_note_extremes(usage, bytes, nanoseconds);
    pvarium_store(&usage->unusual, MIN(pvarium_load(&usage->longest), LEAST_WAIT_NANOSECONDS));
    uint64_t transfer = MIN(pvarium_load(&usage->shortest), transfer_ceiling(bytes, false));
    if (may_wait && nanoseconds >= LEAST_WAIT_NANOSECONDS && nanoseconds > transfer &&
        guard == GUARD_OPEN)
        waits_add(activity_of_caller(!traffic_is_serial()), nanoseconds - transfer);
    return nanoseconds;
}

static uint64_t size_of(const struct call *call, enum bytes_meaning meaning)
{
    return meaning == NO_BYTES_AWAITED ? completed_bytes : call->bytes;
}

static struct usage *count_in(struct usage_item *item, const struct call *call,
                              enum bytes_meaning meaning, uint64_t nanoseconds)
{
    bool has_size = HAS_BYTES(meaning) || meaning == NO_BYTES_AWAITED;
    uint64_t size = size_of(call, meaning);
    struct usage *usage = has_size ? usage_of_size(item, size_class_of(size)) : &item->usage;
    if (has_size) {
        count_add(call->is_concurrent, &usage->sized_calls, 1);
        count_add(call->is_concurrent, &usage->bytes, call->bytes);
    }
    count_add(call->is_concurrent, &usage->nanoseconds, nanoseconds);
    if (nanoseconds >= pvarium_load(&usage->unusual) ||
        nanoseconds < pvarium_load(&usage->shortest))
        profiled_note_unusual(usage, size, may_wait_for_peer(call, meaning), nanoseconds);
    return usage;
}

static void count_in_file(struct usage_key key, const struct call *call, enum bytes_meaning meaning,
                          uint64_t nanoseconds)
{
    key.place = call->path;
    key.comm = 0;
    struct usage_item *file = usage_find(ITEM_FILE, key, HEAP_FOR_NAMES);
    if (!file)
        return;
    count_add(call->is_concurrent, &file->usage.calls, 1);
    count_in(file, call, meaning, nanoseconds);
}

/* The bytes are in proportion to the count. */
static void describe_size(const struct call *call, struct site_line *line)
{
    line->least_count = line->count = (uint64_t)call->count;
    if (call->bytes == 0)
        return;
    uint64_t least = UINT64_C(1) << line->size_class >> 1;
    line->element_size = call->bytes / (uint64_t)call->count;
    line->least_count = (least - 1) / line->element_size + 1;
    line->count_range = (2 * least - 1) / line->element_size - line->least_count;
}

static void describe_destination(const struct call *call, struct site_line *line)
{
    static struct peer_sums uncounted;
    struct peer_sums *sums = call->peer == MPI_PROC_NULL ? &uncounted : &peer_sums;
    line->destination = call->peer == MPI_PROC_NULL ? &uncounted.unknown : transfer_peer(call);
    line->all_destinations = &sums->total;
    line->messages_of_size = &sums->message_sizes[line->size_class];
}

void profiled_count(const struct call *call, const struct site_call *found,
                    enum bytes_meaning meaning, bool has_succeeded, uint64_t nanoseconds)
{
    meaning = has_succeeded ? meaning : NO_BYTES;
    struct usage *sized_usage = count_in(found->site, call, meaning, nanoseconds);
    if (call->path)
        count_in_file(found->site->key, call, meaning, nanoseconds);
    /* Another thread may have freed a handle meanwhile. */
    if (!found->cache || !has_succeeded || found->epoch != cache_epoch)
        return;
    struct site_line line = {.word = call->site | (function_of(call) + 1),
                             .usage = &found->site->usage,
                             .bytes = size_of(call, meaning),
                             .sized_usage = sized_usage,
                             .size_class = size_class_of(size_of(call, meaning))};
    if (IS_SIZED_BEFOREHAND(meaning))
        describe_size(call, &line);
    if (meaning == BYTES_SENT)
        describe_destination(call, &line);
    site_cache_put(found->cache, query_of(call, meaning), found->address, &line);
}

void profiled_count_failure(struct usage_item *site, const struct call *call, uint64_t nanoseconds)
{
    count_in(site, call, NO_BYTES, nanoseconds);
}
