#include "profile/rank_values.h"

#include "common/array.h"
#include "common/bits.h"
#include "common/clock.h"
#include "common/cvar_names.h"
#include "profile/item_rows.h"
#include "record/change.h"

#include <limits.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    LONGEST_POLL = 100000000 /* in nanoseconds. A longer call is another than a loop's test. */
};

/* One call of rank_values_read. */
struct reader {
    struct rank_values *values;
    const struct record_copy *record;
    struct buffer *scratch;
};

bool catalog_decode(struct bytes encoded, struct catalog *catalog, struct arena *arena)
{
    *catalog = (struct catalog){0};
    struct cursor cursor = cursor_over(encoded);
    while (cursor_has_more(&cursor)) {
        struct variable *variable = ARENA_APPEND(arena, catalog->variables, catalog->count);
        cursor_require(&cursor, variable_decode(cursor_bytes(&cursor), variable));
    }
    return !cursor.has_failed;
}

static struct rank_value *find_own(const struct rank_values *values, const char *name)
{
    ARRAY_FOR_EACH(value, values->items, values->count)
        if (strcmp(value->variable->name, name) == 0 && provider_is_own(value->variable->provider))
            return value;
    return NULL;
}

struct reading rank_values_find(const struct rank_values *values, const char *name)
{
    const struct rank_value *value = find_own(values, name);
    return reading_of(value ? value->reading : (struct bytes){0});
}

static struct bytes keep(const struct rank_values *values, const struct buffer *buffer)
{
    arena_check(values->arena, !buffer->has_failed);
    return arena_copy(values->arena, buffer_bytes(buffer));
}

void rank_values_set(struct rank_values *values, const char *name, const struct buffer *reading)
{
    struct rank_value *value = find_own(values, name);
    if (value)
        value->reading = keep(values, reading);
}

double rank_value_seconds(const struct rank_value *value)
{
    struct reading timer = reading_of(value->reading);
    return reading_total(timer) / (timer.form == FORM_DOUBLE ? 1 : 1e9);
}

double rank_values_seconds(const struct rank_values *values, const char *name)
{
    const struct rank_value *value = find_own(values, name);
    return value ? rank_value_seconds(value) : NAN;
}

int rank_values_limit(const struct rank_values *values)
{
    double limit = reading_total(rank_values_find(values, RANK_LIMIT_CVAR));
    return limit >= 0 && limit <= INT_MAX ? (int)limit : DEFAULT_RANK_LIMIT;
}

struct call_under_way rank_values_longest_call(const struct rank_values *values)
{
    struct call_under_way longest = {.peer = PEER_NONE};
    for (int i = 0; i < values->call_count; i++)
        if (i == 0 || values->calls[i].seconds > longest.seconds)
            longest = values->calls[i];
    return longest;
}

bool rank_value_is_idle(const struct variable *variable, struct bytes reading)
{
    return is_dumped_only_if_used(variable->provider, variable->name) &&
           reading_total(reading_of(reading)) == 0;
}

static struct bytes read_counters(struct reader reader, const struct variable *variable,
                                  struct reading at_start, struct cursor *readings)
{
    const uint64_t *words = record_copy_at(reader.record, variable->storage.offset,
                                           (uint64_t)at_start.count * sizeof *words);
    if (!cursor_require(readings, words != NULL))
        return (struct bytes){0};
    bool is_time = variable->storage.is_in_nanoseconds;
    buffer_rewind(reader.scratch);
    reading_put_head(reader.scratch, is_time ? FORM_DOUBLE : FORM_UNSIGNED, at_start.count);
    for (int i = 0; i < at_start.count; i++) {
        uint64_t baseline = reading_next_bits(&at_start), gain = words[i] - MIN(baseline, words[i]);
        reading_put_element(reader.scratch, is_time ? bits_of(clock_to_seconds(gain)) : gain);
    }
    return keep(reader.values, reader.scratch);
}

static void read_variables(struct reader reader, const struct catalog *catalog,
                           struct cursor *readings)
{
    struct rank_values *values = reader.values;
    ARRAY_FOR_EACH(variable, catalog->variables, catalog->count) {
        struct reading reading = reading_take(readings);
        if (reading.form != FORM_ABSENT)
            values->items[values->count++] = (struct rank_value){
                variable, variable->storage.offset > 0
                              ? read_counters(reader, variable, reading, readings)
                              : reading.encoded};
    }
}

static bool read_groups(struct reader reader, const struct sample *sample,
                        struct catalog_source source)
{
    struct catalog shared[VARIABLE_GROUPS] = {0}, own[VARIABLE_GROUPS];
    bool is_readable[VARIABLE_GROUPS], is_sound = true;
    size_t count = 0;
    for (int i = 0; i < VARIABLE_GROUPS; i++) {
        const struct variable_group *group = &sample->groups[i];
        const struct catalog *found =
            group->catalog ? source.find(group->catalog, source.context) : &shared[i];
        is_readable[i] = found != NULL;
        shared[i] = found ? *found : shared[i];
        is_sound &= catalog_decode(group->variables, &own[i], reader.values->arena);
        count += (size_t)(shared[i].count + own[i].count);
    }
    reader.values->items = arena_take(reader.values->arena, count * sizeof *reader.values->items);
    for (int i = 0; is_sound && i < VARIABLE_GROUPS; i++) {
        struct cursor readings = cursor_over(sample->groups[i].readings);
        if (is_readable[i]) {
            read_variables(reader, &shared[i], &readings);
            read_variables(reader, &own[i], &readings);
        }
        is_sound = !readings.has_failed;
    }
    return is_sound;
}

static void add_call(struct rank_values *values, const char *function, int peer, uint64_t began,
                     uint64_t now)
{
    struct call_under_way *call = ARENA_APPEND(values->arena, values->calls, values->call_count);
    *call =
        (struct call_under_way){.peer = peer, .seconds = clock_to_seconds(now - MIN(began, now))};
    text_append(&TEXT_IN(call->function), "%s", function);
}

static void add_site(struct reader reader, struct call_under_way *call,
                     const struct seen_call *seen)
{
    struct items items = record_copy_items(reader.record);
    const struct usage_item *site = item_at(items, seen->site, ITEM_SITE),
                            *posted = item_at(items, seen->request_site, ITEM_SITE);
    if (!site)
        return;
    call->has_site = true;
    buffer_rewind(reader.scratch);
    struct usage_item named = *site;
    named.key.comm = posted ? posted->key.comm : site->key.comm;
    const struct comm_item *comm = item_at(items, named.key.comm, ITEM_COMM);
    call->tag = seen->tag;
    if (posted)
        call->request =
            arena_copy_string(reader.values->arena, item_text(items, posted->key.function));
    if (comm)
        call->members = arena_copy_string(reader.values->arena, item_text(items, comm->members));
    item_put_site(reader.scratch, items, &named);
    call->site = keep(reader.values, reader.scratch);
    buffer_rewind(reader.scratch);
    for (struct region_walk walk = {.items = items, .next = site->key.region};
         region_walk_next(&walk) && *walk.name;)
        buffer_put_string(reader.scratch, walk.name);
    call->regions = keep(reader.values, reader.scratch);
}

static bool name_function(const struct rank_values *values, int place,
                          char name[FUNCTION_NAME_SIZE])
{
    ARRAY_FOR_EACH(value, values->items, values->count) {
        const char *figure = function_figure(value->variable->provider, value->variable->name);
        if (figure && strcmp(figure, "calls") == 0 && place-- == 0) {
            function_mpi_name(value->variable->name, name);
            return true;
        }
    }
    return false;
}

static double largest_message_in(struct items items)
{
    uint64_t largest = 0;
    ITEMS_FOR_EACH(size_item, size, items, ITEM_SIZE)
    if (item_at(items, size->of, ITEM_SITE))
        largest = MAX(largest, size->size_class % SIZE_UNKNOWN);
    return (double)(UINT64_C(1) << largest);
}

static void read_calls(struct reader reader)
{
    const struct record_copy *record = reader.record;
    struct rank_values *values = reader.values;
    uint64_t ending = record->head->ending,
             last_in_mpi = MAX(record->head->last_in_mpi, record->head->began);
    if (ending > 0 && record->now > ending && record->ended.how != ENDED_FINALIZE) {
        add_call(values, "MPI_Finalize", PEER_NONE, ending, record->now);
        /* The rates are of the last second, and no timer has this call. */
        double seconds = clock_to_seconds(record->now - ending);
        values->rates.mpi_share = MIN(values->rates.mpi_share + seconds, 1);
    }
    for (int thread = 0; thread < ACTIVITIES; thread++) {
        bool is_polling = record->is_polling[thread] && ending == 0 &&
                          !(record->is_in_call[thread] &&
                            record->calls[thread].began + LONGEST_POLL < record->now);
        const struct seen_call *call = is_polling ? &record->polls[thread] : &record->calls[thread];
        values->threads += record->head->activities[thread].is_taken;
        char function[FUNCTION_NAME_SIZE];
        if ((is_polling || record->is_in_call[thread]) &&
            name_function(values, call->function, function)) {
            add_call(values, function, call->world_peer, call->began, record->now);
            add_site(reader, &values->calls[values->call_count - 1], call);
            values->calls[values->call_count - 1].is_polling = is_polling;
        }
        last_in_mpi = MAX(last_in_mpi, record->calls[thread].began);
    }
    if (values->call_count > 0)
        values->largest_message = largest_message_in(record_copy_items(record));
    if (record->ended.how == ENDED_ABORT && values->call_count == 0)
        add_call(values, "MPI_Abort", PEER_NONE, record->now, record->now);
    values->idle_seconds = clock_to_seconds(record->now - MIN(last_in_mpi, record->now));

    char lines[(ACTIVITIES + 1) * 2 * FUNCTION_NAME_SIZE] = "";
    struct text text = TEXT_IN(lines);
    ARRAY_FOR_EACH(call, values->calls, values->call_count)
        activity_print_call(call->function, call->peer, (uint64_t)MIN(call->seconds * 1e9, 0x1p63),
                            &text);
    buffer_rewind(reader.scratch);
    reading_put_text(reader.scratch, FORM_STRING, lines);
    rank_values_set(values, "calls_under_way", reader.scratch);
}

static void set_seconds(struct reader reader, const char *name, double seconds)
{
    buffer_rewind(reader.scratch);
    reading_put_double(reader.scratch, seconds);
    rank_values_set(reader.values, name, reader.scratch);
}

/* The pvars that follow the clock are worked out anew, so that they fit the counters. */
static void read_clock(struct reader reader)
{
    const struct record_copy *record = reader.record;
    const struct record_head *head = record->head;
    struct rank_values *values = reader.values;
    uint64_t ending = head->ending, until = ending > 0 ? ending : record->now;
    double under_way = clock_to_seconds(activity_time_under_way(
        record->overlap, record->is_in_call[0] ? record->calls : NULL, record->now));
    values->paused = clock_to_seconds(record_paused(head, until));
    values->elapsed = clock_to_seconds(record_elapsed(head, until));
    /* A rank that was killed may have ended a long call after its last sign of life. */
    double in_mpi = rank_values_seconds(values, "mpi_time") + under_way;
    values->elapsed = in_mpi > values->elapsed ? in_mpi : values->elapsed;
    values->seconds =
        MAX(values->elapsed, clock_to_seconds(record_elapsed(
                                 head, record->ended.how == ENDED_FINALIZE ? until : record->now)));
    values->time =
        head->wall_time + clock_to_seconds(record->now - MIN(head->heartbeat, record->now));
    set_seconds(reader, "time_since_init", values->elapsed);
    set_seconds(reader, "time_paused", values->paused);
    set_seconds(reader, "time_under_way", under_way);
}

static bool read_parts(struct reader reader, struct cursor parts)
{
    while (cursor_has_more(&parts)) {
        const char *name = cursor_string(&parts);
        struct cursor sampled = cursor_over(cursor_bytes(&parts));
        for (int i = 0; module_merges[i]; i++) {
            if (strcmp(module_merges[i]->name, name) != 0)
                continue;
            reader.values->parts[i] = sampled.rest;
            if (!module_merges[i]->read)
                continue;
            buffer_rewind(reader.scratch);
            module_merges[i]->read(reader.values, reader.record, &sampled, reader.scratch);
            reader.values->parts[i] = keep(reader.values, reader.scratch);
            cursor_require(&parts, !sampled.has_failed);
        }
    }
    return !parts.has_failed;
}

static bool are_changes_sound(struct cursor changes)
{
    while (cursor_has_more(&changes))
        change_take(&changes);
    return !changes.has_failed;
}

bool rank_values_read(struct rank_values *values, const struct record_copy *record,
                      struct catalog_source catalogs, struct arena *arena)
{
    const struct record_head *head = record->head;
    struct sample sample;
    if (!sample_decode(arena_copy(arena, buffer_bytes(&record->sample)), &sample) ||
        sample.job.ranks != head->ranks || !are_changes_sound(cursor_over(sample.changes)) ||
        !(head->wall_time >= 0 && head->wall_time < 0x1p40))
        return false;
    *values = (struct rank_values){.rank = head->rank,
                                   .job = sample.job,
                                   .host = sample.host,
                                   .age = record->age,
                                   .is_alive = record->is_alive,
                                   .ended = record->ended,
                                   .is_counting = head->paused >= 0,
                                   .is_ending = head->ending > 0,
                                   .rates = head->rates,
                                   .changes = sample.changes,
                                   .arena = arena};
    struct buffer scratch = {0};
    struct reader reader = {values, record, &scratch};
    bool is_sound = read_groups(reader, &sample, catalogs);
    if (is_sound) {
        read_calls(reader);
        read_clock(reader);
        is_sound = read_parts(reader, cursor_over(sample.parts));
    }
    buffer_clear(&scratch);
    return is_sound;
}
