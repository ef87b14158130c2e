#include "profile/dump/rows.h"

#include "common/array.h"
#include "common/clock.h"
#include "common/memory.h"
#include "profile/dump/json_values.h"

/* clang-format off */
static const struct member extremes[] = {
    MUST("min", AMOUNT), MUST("min_rank", RANK), MUST("max", AMOUNT), MUST("max_rank", RANK), {0}};
const struct member spread_members[] = {
    {"calls", OBJECT, false, extremes}, {"bytes", OBJECT, false, extremes},
    {"seconds", OBJECT, false, extremes}, {"mpi_seconds", OBJECT, false, extremes},
    {"useful_seconds", OBJECT, false, extremes}, {0}};
const struct member size_members[] = {
    MUST("from", AMOUNT), MAY("calls", AMOUNT), MAY("bytes", AMOUNT), MAY("seconds", AMOUNT), {0}};
/* clang-format on */

void json_set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_from_unsigned(count, false));
}

void json_set_seconds(json_t *object, const char *key, uint64_t nanoseconds)
{
    json_object_set_new(object, key, json_real(clock_to_seconds(nanoseconds)));
}

void row_add_ranks(const struct table_row *row, json_t *object)
{
    if (row->holders.count == 0)
        return;
    json_object_set_new(object, "ranks", json_from_rangeset(&row->holders.ranks));
    json_object_set_new(object, "rank_count", json_integer(row->holders.count));
}

void row_add_spread(const struct table_row *row, int figure, const char *key, json_t *object)
{
    if (row->holders.count == 0)
        return;
    if (!json_object_get(object, "spread"))
        json_object_set_new(object, "spread", json_object());
    void (*set)(json_t *, const char *, uint64_t) =
        strstr(key, "seconds") ? json_set_seconds : json_set_count;
    json_t *extreme = json_object();
    set(extreme, "min", row->figures[figure].min);
    json_object_set_new(extreme, "min_rank", json_integer(row->figures[figure].min_rank));
    set(extreme, "max", row->figures[figure].max);
    json_object_set_new(extreme, "max_rank", json_integer(row->figures[figure].max_rank));
    json_object_set_new(json_object_get(object, "spread"), key, extreme);
}

void row_add_usage(const struct table_row *row, json_t *object)
{
    uint64_t longest = 0;
    ARRAY_FOR_EACH(cell, row->cells, row->cell_count)
        longest = cell->usage.longest > longest ? cell->usage.longest : longest;
    json_set_count(object, "calls", row->figures[FIGURE_CALLS].sum);
    json_set_count(object, "bytes", row->figures[FIGURE_BYTES].sum);
    json_set_seconds(object, "seconds", row->figures[FIGURE_TIME].sum);
    json_set_seconds(object, "longest_seconds", longest);
    row_add_ranks(row, object);
    row_add_spread(row, FIGURE_CALLS, "calls", object);
    if (row->figures[FIGURE_BYTES].sum > 0)
        row_add_spread(row, FIGURE_BYTES, "bytes", object);
    row_add_spread(row, FIGURE_TIME, "seconds", object);
}

void row_add_sizes(const struct table_row *row, int mask, json_t *object)
{
    struct usage sizes[SIZE_UNKNOWN] = {0};
    ARRAY_FOR_EACH(cell, row->cells, row->cell_count)
        if ((cell->id & mask) < SIZE_UNKNOWN)
            usage_join(&sizes[cell->id & mask], cell->usage);
    json_t *list = json_array();
    for (int size_class = 0; size_class < SIZE_UNKNOWN; size_class++) {
        if (sizes[size_class].sized_calls == 0)
            continue;
        json_t *size = json_object();
        json_set_count(size, "from", UINT64_C(1) << size_class >> 1);
        json_set_count(size, "calls", sizes[size_class].sized_calls);
        json_set_count(size, "bytes", sizes[size_class].bytes);
        json_set_seconds(size, "seconds", sizes[size_class].nanoseconds);
        json_array_append_new(list, size);
    }
    if (json_array_size(list) > 0)
        json_object_set(object, "sizes", list);
    json_decref(list);
}

static void print_identity(const json_t *row, FILE *out)
{
    static const char *const texts[] = {"function", "caller", "file",   "communicator",
                                        "name",     "path",   "members"};
    static const char *const numbers[] = {"line", "communicator_size", "size", "from", "to", "rank",
                                          "for"};
    for (int i = 0; i < ARRAY_LENGTH(texts); i++)
        fprintf(out, "%zu:%s", strlen(json_string_at(row, texts[i])),
                json_string_at(row, texts[i]));
    for (int i = 0; i < ARRAY_LENGTH(numbers); i++)
        fprintf(out, json_is_null(json_object_get(row, numbers[i])) ? ",-%.0f" : ",%.0f",
                json_number_at(row, numbers[i]));
    if (!json_object_get(row, "line"))
        fprintf(out, ",%.0f%s", json_number_at(row, "offset"),
                basename(json_string_at(row, "object")));
    fputs(json_is_true_at(row, "rest") ? "!" : ";", out);
    size_t index;
    const json_t *frame;
    json_array_foreach(json_object_get(row, "stack"), index, frame)
        print_identity(frame, out);
}

char *row_identity(const json_t *row)
{
    char *identity = NULL;
    size_t size;
    FILE *stream = memory_require(open_memstream(&identity, &size));
    print_identity(row, stream);
    memory_check(fclose(stream) == 0);
    return identity;
}

json_t *rows_find(const json_t *rows, const char *name)
{
    size_t index;
    json_t *row;
    json_array_foreach(rows, index, row)
        if (strcmp(json_string_at(row, "name"), name) == 0)
            return row;
    return NULL;
}

/* A compiler may make several calls of one line. Returns each row's names, by the `next` of those
 * rows that are left. */
static json_t *join_alike(const struct row_writer *writer, struct profile *profile,
                          struct table *table)
{
    json_t *names = json_array(), *places = json_object();
    int count = 0;
    ARRAY_FOR_EACH(row, table->rows, table->count) {
        json_t *object = json_object();
        writer->name(profile, row, object);
        if (row->key.name.size == 0)
            json_object_set_new(object, "rest", json_true());
        char *identity = row_identity(object), *key = NULL;
        memory_check(asprintf(&key, "%s\n%s", identity, row->key.region) >= 0);
        bool can_join = row->key.name.size > 0 && table_row_can_join(row);
        const json_t *earlier = can_join ? json_object_get(places, key) : NULL;
        if (earlier) {
            table_row_join(&table->rows[json_integer_value(earlier)], row, &profile->arena);
        } else {
            if (can_join) {
                json_object_set_new_nocheck(places, key, json_integer(count));
                table_row_join(row, &(struct table_row){0}, &profile->arena); /* lists all ranks */
            }
            row->next = count;
            table->rows[count++] = *row;
            json_array_append(names, object);
        }
        json_decref(object);
        free(identity);
        free(key);
    }
    table->count = count;
    json_decref(places);
    return names;
}

static json_t *index_regions(const json_t *dump)
{
    json_t *by_name = json_object(), *region;
    size_t index;
    json_array_foreach(json_object_get(dump, "regions"), index, region)
        json_object_set(by_name, json_string_at(region, "name"), region);
    return by_name;
}

static void append_row(const struct row_writer *writer, const struct table_row *row,
                       const json_t *names, json_t *holder)
{
    json_t *object = json_array_get(names, (size_t)row->next);
    writer->add_figures(row, object);
    if (!json_object_get(holder, writer->key))
        json_object_set_new(holder, writer->key, json_array());
    json_array_append(json_object_get(holder, writer->key), object);
}

void rows_write(const struct row_writer *writer, struct profile *profile, struct table *table,
                json_t *dump)
{
    json_object_set_new(dump, writer->key, json_array());
    char complete[64];
    text_append(&TEXT_IN(complete), "%s_complete", writer->key);
    json_object_set_new(dump, complete, json_boolean(!table || !table->is_cut));
    if (!table)
        return;
    json_t *names = join_alike(writer, profile, table);
    table_sort(table);
    ARRAY_FOR_EACH(row, table->rows, table->count)
        if (!*row->key.region)
            append_row(writer, row, names, dump);
    json_t *regions = index_regions(dump);
    ARRAY_FOR_EACH(row, table->rows, table->count) {
        json_t *name = json_from_bytes(row->key.region),
               *region = json_object_get(regions, json_string_value(name));
        if (*row->key.region && region)
            append_row(writer, row, names, region);
        json_decref(name);
    }
    json_decref(regions);
    json_decref(names);
}
