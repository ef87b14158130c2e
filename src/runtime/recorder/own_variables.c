#include "runtime/recorder/own_variables.h"

#include "common/array.h"
#include "common/bits.h"
#include "modules/item_pvars.h"
#include "mpi/mode.h"
#include "mpit/api/catalog.h"
#include "mpit/api/state.h"
#include "mpit/registry/labels.h"
#include "mpit/registry/pvar_view.h"
#include "mpit/registry/registry.h"
#include "record/pages.h"
#include "runtime/recorder/items.h"

#include <string.h>
#include <sys/param.h>

enum {
    MOST_RANKS_FOR_BULK = 32
};

struct own_variable {
    const struct item *item;
    enum {
        IN_THE_RECORD,
        STORED_PVAR,
        CVAR,
        OWN_CALLBACK,
        LIBRARYS_CALLBACK
    } source;
    unsigned generation; /* in which it was last seen published, or 0 */
    bool is_withdrawn;
    struct watch watch;
    /* In the record: what it held at the start. Otherwise: its reading at its last withdrawal. */
    struct bytes kept;
    struct worker *worker;
    struct buffer answer; /* of a library's callback */
};

static struct {
    struct own_variable *items;
    int count;
    int seen[ENTRY_CVAR + 1]; /* of the registry's entries */
    struct buffer raw, reading;
} own;

/* The dump has their content under keys of its own. The first grow with the job on each rank. */
static bool is_too_bulky(const struct job *job, const struct registry_entry *entry)
{
    const char *name = entry->row.name;
    bool grows = text_begins_with(name, "peer_") || text_has_item("comm_list,map_methods", name);
    return provider_is_own(entry->provider) &&
           ((grows && job->size > MOST_RANKS_FOR_BULK) || item_pvar_is_one(&entry->row));
}

static size_t offset_in_record(const struct registry_entry *entry)
{
    const struct pvarium_source_ *source = &entry->row.source;
    bool is_word = source->type == PVARIUM_TYPE_UINT64_ || source->type == STOPWATCH_TYPE;
    return entry->kind == ENTRY_PVAR && !entry->is_callback && is_word
               ? record_offset_of(source->storage)
               : 0;
}

static void keep_start(struct own_variable *variable)
{
    const struct pvarium_row *row = &variable->item->own->row;
    buffer_rewind(&own.reading);
    reading_put_head(&own.reading, FORM_UNSIGNED, (int)row->source.count);
    for (size_t i = 0; i < row->source.count; i++)
        reading_put_element(&own.reading,
                            row_is_sum(row) ? pvarium_load((uint64_t *)row_storage(row, i)) : 0);
    items_keep(&variable->kept, &own.reading);
}

static void add(const struct job *job, const struct item *item, struct buffer *descriptions)
{
    struct own_variable *grown = array_grow(own.items, own.count, sizeof *grown);
    if (!grown)
        return;
    own.items = grown;
    const struct registry_entry *entry = item->own;
    size_t offset = offset_in_record(entry);
    struct own_variable *variable = &grown[own.count++];
    *variable =
        (struct own_variable){.item = item,
                              .source = entry->kind == ENTRY_CVAR          ? CVAR
                                        : offset > 0                       ? IN_THE_RECORD
                                        : !entry->is_callback              ? STORED_PVAR
                                        : provider_is_own(entry->provider) ? OWN_CALLBACK
                                                                           : LIBRARYS_CALLBACK,
                              .watch.handle = MPI_T_PVAR_HANDLE_NULL};
    if (variable->source == IN_THE_RECORD)
        keep_start(variable);
    if (job->is_live && !provider_is_own(entry->provider) &&
        (entry->is_callback || entry->kind == ENTRY_CVAR))
        variable->worker = worker_for(entry->provider);
    struct mpit_info info = item_info(item);
    translate_variable(
        descriptions, &info,
        (struct variable){.storage = {offset, offset > 0 && info.type->form == FORM_DOUBLE}});
}

/* Opening a handle lets go of the lock for a while, in which the variable may be sampled. */
static void follow_publication(int index)
{
    const struct item *item = own.items[index].item;
    unsigned generation = item->own->refcount.generation;
    if (generation == own.items[index].generation || generation % 2 == 0)
        return;
    struct watch watch = {.handle = MPI_T_PVAR_HANDLE_NULL};
    struct buffer failure = {0};
    traffic_timer_takes_samples = true;
    if (own.items[index].source == STORED_PVAR || item->own->row.source.type == STOPWATCH_TYPE)
        watch_open(&watch, item, &failure);
    traffic_timer_takes_samples = false;
    buffer_clear(&failure);
    struct own_variable *variable = &own.items[index];
    watch_close(&variable->watch);
    variable->watch = watch;
    variable->generation = generation;
    variable->is_withdrawn = false;
}

void own_variables_forget(void)
{
    ARRAY_FOR_EACH(variable, own.items, own.count) {
        free((char *)variable->kept.data);
        buffer_clear(&variable->answer);
    }
    own.count = own.seen[ENTRY_PVAR] = own.seen[ENTRY_CVAR] = 0;
}

void own_variables_catch_up(const struct job *job, struct buffer *descriptions)
{
    for (enum entry_kind kind = ENTRY_PVAR; kind <= ENTRY_CVAR; kind++) {
        for (int count = registry_count(kind); own.seen[kind] < count; own.seen[kind]++) {
            const struct registry_entry *entry = registry_entry(kind, own.seen[kind]);
            const struct item *item = is_too_bulky(job, entry) ? NULL : mpit_item_of_own(entry);
            if (item && (job->has_world || item->bind == MPI_T_BIND_NO_OBJECT))
                add(job, item, descriptions);
        }
    }
    for (int i = 0; i < own.count; i++)
        follow_publication(i);
}

/* Joins what a sum or a watermark had built up before its library was last withdrawn. */
static void join_earlier(const struct own_variable *variable, uint64_t *words)
{
    struct reading earlier = reading_of(variable->kept);
    const struct pvarium_row *row = &variable->item->own->row;
    for (int i = 0; i < earlier.count && i < variable->watch.count; i++) {
        uint64_t word = reading_next_bits(&earlier);
        /* Doubles that are not negative order as their bits do. */
        if (row_is_watermark(row))
            words[i] =
                row_class(row) == PVARIUM_HIGHWATERMARK ? MAX(words[i], word) : MIN(words[i], word);
        else
            words[i] = earlier.form == FORM_DOUBLE ? bits_of(double_of(words[i]) + double_of(word))
                                                   : words[i] + word;
    }
}

static void put_stored(const struct own_variable *variable, struct buffer *reading)
{
    if (!watch_read(&variable->watch, &own.raw, reading))
        return;
    if (item_builds_up(variable->item))
        join_earlier(variable, (uint64_t *)own.raw.data);
    translate_pvar(reading, item_info(variable->item).type, own.raw.data, variable->watch.count);
}

/* A callback gives its whole total, so it needs no handle. */
static void call_back(const struct item *pvar, struct buffer *raw, struct buffer *reading)
{
    struct pvar_view_options options = {
        pvar->bind == MPI_T_BIND_MPI_COMM ? &(MPI_Comm){MPI_COMM_WORLD} : NULL,
        mpit_integer_timers};
    int count = 0;
    buffer_rewind(raw);
    enum pvarium_status status =
        pvar_call_back(pvar->own, options, item_most_elements(pvar), raw, &count);
    if (status != PVARIUM_OK)
        translate_failure(reading, "MPI_T_pvar_read",
                          mpit_code_of(status, MPI_T_ERR_INVALID_HANDLE));
    else if (count > item_most_elements(pvar))
        reading_put_text(reading, FORM_ERROR, ITEM_TOO_LONG);
    else
        translate_pvar(reading, item_info(pvar).type, raw->data, count);
}

static void put_answer(const struct own_variable *variable, struct buffer *reading)
{
    struct bytes answer = buffer_bytes(&variable->answer);
    if (variable->is_withdrawn)
        reading_put_text(reading, FORM_ERROR, "its callback was withdrawn before MPI_Finalize");
    else if (answer.size > 0)
        buffer_append(reading, answer.data, answer.size);
    else if (variable->item->bind != MPI_T_BIND_NO_OBJECT)
        reading_put_text(reading, FORM_ERROR,
                         "its callback may call MPI, so it is read only in MPI_Finalize");
    else
        reading_put_text(reading, FORM_ERROR, "its callback has not answered yet");
}

static void put_reading(const struct own_variable *variable, struct buffer *reading)
{
    if (variable->generation == 0)
        reading_put_absent(reading);
    else if (variable->source == LIBRARYS_CALLBACK)
        put_answer(variable, reading);
    else if (variable->source == IN_THE_RECORD || variable->is_withdrawn)
        items_put_kept(reading, variable->kept);
    else if (variable->source == OWN_CALLBACK)
        call_back(variable->item, &own.raw, reading);
    else if (variable->source == CVAR)
        item_read_cvar(variable->item, &own.raw, &(int){0}, reading);
    else
        put_stored(variable, reading);
}

void own_variables_put_readings(struct buffer *readings)
{
    for (int i = 0; i < own.count; i++)
        put_reading(&own.items[i], readings);
}

void own_variables_keep(const struct pvarium_table *table)
{
    ARRAY_FOR_EACH(variable, own.items, own.count) {
        if (variable->item->own->table != table)
            continue;
        buffer_rewind(&own.reading);
        put_reading(variable, &own.reading);
        items_keep(&variable->kept, &own.reading);
        variable->is_withdrawn = true;
    }
}

const struct item *own_variables_find_cvar(const char *name, struct worker **worker)
{
    ARRAY_FOR_EACH(variable, own.items, own.count) {
        if (variable->source == CVAR && strcmp(variable->item->name, name) == 0) {
            *worker = variable->worker;
            return variable->item;
        }
    }
    return NULL;
}

static bool is_to_be_called(const struct own_variable *variable, const struct worker *worker)
{
    return variable->source == LIBRARYS_CALLBACK &&
           (!worker ||
            (variable->worker == worker && variable->item->bind == MPI_T_BIND_NO_OBJECT));
}

void own_variables_call_libraries(const struct worker *worker)
{
    struct buffer raw = {0}, reading = {0};
    mpit_lock();
    for (int i = 0; i < own.count; i++) {
        if (!is_to_be_called(&own.items[i], worker))
            continue;
        const struct item *pvar = own.items[i].item;
        mpit_unlock();
        buffer_rewind(&reading);
        call_back(pvar, &raw, &reading);
        mpit_lock();
        if (i >= own.count || own.items[i].item != pvar)
            break;
        struct buffer earlier = own.items[i].answer;
        own.items[i].answer = reading;
        reading = earlier;
    }
    mpit_unlock();
    buffer_clear(&raw);
    buffer_clear(&reading);
}
