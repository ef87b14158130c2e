#include "profile/table.h"

#include "common/array.h"
#include "common/cvar_names.h"
#include "common/hash.h"

#include <limits.h>
#include <sys/param.h>

enum {
    MOST_ROWS = 8192,
    ROWS_AFTER_CUT = MOST_ROWS / 4 * 3,
    FEWEST_HASHED_ROWS = 32,
    MOST_RANKS_LISTED = 1 << 20,
    MOST_CELL_ID = 4096
};

static int *bucket_of(const struct table *table, struct table_key key)
{
    uint64_t hash = hash_add(HASH_START, key.region, strlen(key.region));
    hash = hash_add(hash_add(hash, key.group, strlen(key.group)), key.name.data, key.name.size);
    return &table->buckets[hash % MOST_ROWS];
}

static void link_row(struct table *table, int place)
{
    int *bucket = bucket_of(table, table->rows[place].key);
    table->rows[place].next = *bucket;
    *bucket = place + 1;
}

static void link_all(struct table *table)
{
    memset(table->buckets, 0, MOST_ROWS * sizeof *table->buckets);
    for (int place = 0; place < table->count; place++)
        link_row(table, place);
}

static struct table_row *find_row(const struct table *table, struct table_key key)
{
    for (int next = table->buckets ? *bucket_of(table, key) : table->count; next > 0;) {
        struct table_row *row = &table->rows[next - 1];
        if (bytes_equal(row->key.name, key.name) && strcmp(row->key.group, key.group) == 0 &&
            strcmp(row->key.region, key.region) == 0)
            return row;
        next = table->buckets ? row->next : next - 1;
    }
    return NULL;
}

struct table_row *table_row_for(struct table *table, struct table_key key, struct arena *arena)
{
    struct table_row *row = find_row(table, key);
    if (row)
        return row;
    row = ARENA_APPEND(arena, table->rows, table->count);
    *row = (struct table_row){.key = {arena_copy_string(arena, key.region),
                                      arena_copy_string(arena, key.group),
                                      arena_copy(arena, key.name)}};
    if (table->buckets) {
        link_row(table, table->count - 1);
    } else if (table->count == FEWEST_HASHED_ROWS) {
        table->buckets = arena_take(arena, MOST_ROWS * sizeof *table->buckets);
        link_all(table);
    }
    return row;
}

void table_row_add_cell(struct table_row *row, int id, struct usage usage, struct arena *arena)
{
    int place = 0;
    while (place < row->cell_count && row->cells[place].id != id)
        place++;
    if (place == row->cell_count)
        *ARENA_APPEND(arena, row->cells, row->cell_count) = (struct table_cell){.id = id};
    usage_join(&row->cells[place].usage, usage);
}

struct usage table_row_cell(const struct table_row *row, int id)
{
    ARRAY_FOR_EACH(cell, row->cells, row->cell_count)
        if (cell->id == id)
            return cell->usage;
    return (struct usage){0};
}

/* Of equal ones, the lowest rank is named. */
static void add_figure(struct figure *figure, struct figure other, bool is_first)
{
    figure->sum += other.sum;
    if (is_first || other.min < figure->min ||
        (other.min == figure->min && other.min_rank < figure->min_rank)) {
        figure->min = other.min;
        figure->min_rank = other.min_rank;
    }
    if (is_first || other.max > figure->max ||
        (other.max == figure->max && other.max_rank < figure->max_rank)) {
        figure->max = other.max;
        figure->max_rank = other.max_rank;
    }
}

static void add_rank(struct table_row *row, struct rank_figures own, struct arena *arena)
{
    for (int i = 0; i < FIGURES; i++)
        add_figure(&row->figures[i],
                   (struct figure){own.of[i], own.of[i], own.of[i], own.rank, own.rank},
                   row->holders.count == 0);
    struct range rank = {own.rank, own.rank};
    const struct holders holders = holders_in(&rank);
    holders_add(&row->holders, &holders, false, arena);
}

void table_put_of_rank(struct table *table, struct table_owner owner, struct buffer *buffer,
                       struct arena *arena)
{
    ARRAY_FOR_EACH(row, table->rows, table->count) {
        struct rank_figures own = {.rank = owner.rank};
        for (int i = 0; i < FIGURES; i++) {
            own.of[i] = row->figures[i].sum;
            row->figures[i].sum = 0;
        }
        add_rank(row, own, arena);
        if (owner.job_size <= DEFAULT_RANK_LIMIT)
            *ARENA_APPEND(arena, row->ranks, row->rank_count) = own;
    }
    table_put(table, buffer);
}

static void put_row(const struct table_row *row, struct buffer *buffer)
{
    buffer_put_string(buffer, row->key.region);
    buffer_put_string(buffer, row->key.group);
    buffer_put_bytes(buffer, row->key.name);
    ARRAY_FOR_EACH(figure, row->figures, FIGURES) {
        buffer_put_number(buffer, figure->sum);
        buffer_put_number(buffer, figure->min);
        buffer_put_number(buffer, figure->max);
        buffer_put_int(buffer, figure->min_rank);
        buffer_put_int(buffer, figure->max_rank);
    }
    holders_put(buffer, &row->holders);
    buffer_put_int(buffer, row->rank_count);
    ARRAY_FOR_EACH(own, row->ranks, row->rank_count) {
        buffer_put_int(buffer, own->rank);
        for (int i = 0; i < FIGURES; i++)
            buffer_put_number(buffer, own->of[i]);
    }
    buffer_put_int(buffer, row->cell_count);
    ARRAY_FOR_EACH(cell, row->cells, row->cell_count) {
        buffer_put_int(buffer, cell->id);
        buffer_put_number(buffer, cell->usage.calls);
        buffer_put_number(buffer, cell->usage.sized_calls);
        buffer_put_number(buffer, cell->usage.bytes);
        buffer_put_number(buffer, cell->usage.nanoseconds);
        buffer_put_number(buffer, cell->usage.longest);
        buffer_put_number(buffer, cell->usage.shortest);
        buffer_put_number(buffer, cell->usage.shortest_bytes);
        buffer_put_number(buffer, cell->usage.in_polls);
        buffer_put_number(buffer, cell->usage.between_polls);
        buffer_put_number(buffer, cell->usage.estimated);
    }
}

void table_put(const void *merged, struct buffer *buffer)
{
    const struct table *table = merged;
    buffer_put_number(buffer, table->is_cut);
    ARRAY_FOR_EACH(row, table->rows, table->count)
        put_row(row, buffer);
}

static void take_figures(struct table_row *row, struct cursor *later, struct arena *arena)
{
    ARRAY_FOR_EACH(figure, row->figures, FIGURES) {
        struct figure other;
        other.sum = cursor_number(later);
        other.min = cursor_number(later);
        other.max = cursor_number(later);
        other.min_rank = cursor_below(later, INT_MAX);
        other.max_rank = cursor_below(later, INT_MAX);
        add_figure(figure, other, row->holders.count == 0);
    }
    const struct holders holders = holders_take(later, arena);
    if (row->key.name.size > 0 &&
        cursor_require(later, holders.count >= 0 && holders.count < INT_MAX - row->holders.count))
        holders_add(&row->holders, &holders, true, arena);
}

static void take_row(struct table *table, struct cursor *later, struct arena *arena)
{
    struct table_key key;
    key.region = cursor_string(later);
    key.group = cursor_string(later);
    key.name = cursor_bytes(later);
    struct table_row *row = table_row_for(table, key, arena);
    take_figures(row, later, arena);
    for (int count = cursor_count(later); count > 0; count--) {
        struct rank_figures own = {.rank = cursor_below(later, INT_MAX - 1)};
        for (int i = 0; i < FIGURES; i++)
            own.of[i] = cursor_number(later);
        if (key.name.size > 0 && table->ranks_listed < MOST_RANKS_LISTED) {
            table->ranks_listed++;
            *ARENA_APPEND(arena, row->ranks, row->rank_count) = own;
        }
    }
    for (int count = cursor_count(later); count > 0; count--) {
        int id = cursor_below(later, MOST_CELL_ID);
        struct usage usage = {0};
        usage.calls = cursor_number(later);
        usage.sized_calls = cursor_number(later);
        usage.bytes = cursor_number(later);
        usage.nanoseconds = cursor_number(later);
        usage.longest = cursor_number(later);
        usage.shortest = cursor_number(later);
        usage.shortest_bytes = cursor_number(later);
        usage.in_polls = cursor_number(later);
        usage.between_polls = cursor_number(later);
        usage.estimated = cursor_number(later);
        table_row_add_cell(row, id, usage, arena);
    }
}

static void add_cells(struct table_row *row, const struct table_row *other, struct arena *arena)
{
    ARRAY_FOR_EACH(cell, other->cells, other->cell_count)
        table_row_add_cell(row, cell->id, cell->usage, arena);
}

static int order_by_weight(const void *left, const void *right)
{
    const struct table_row *a = left, *b = right;
    if (a->figures[FIGURE_TIME].sum != b->figures[FIGURE_TIME].sum)
        return a->figures[FIGURE_TIME].sum < b->figures[FIGURE_TIME].sum ? 1 : -1;
    return strcmp(a->key.group, b->key.group);
}

void table_sort(struct table *table)
{
    if (table->count > 0)
        qsort(table->rows, (size_t)table->count, sizeof *table->rows, order_by_weight);
}

/* A region's rows have no rest, since there may be any number of regions. */
static void cut(struct table *table, struct arena *arena)
{
    table_sort(table);
    const struct table_row *end = table->rows + table->count;
    table->count = ROWS_AFTER_CUT;
    table->is_cut = true;
    link_all(table);
    for (const struct table_row *next = table->rows + table->count; next < end; next++) {
        const struct table_row light = *next; /* a new row takes its place or an earlier one */
        if (*light.key.region)
            continue;
        struct table_row *rest =
            table_row_for(table, (struct table_key){"", light.key.group, {0}}, arena);
        for (int i = 0; i < FIGURES; i++)
            add_figure(&rest->figures[i], light.figures[i], false);
        add_cells(rest, &light, arena);
    }
}

void table_merge(void *merged, struct cursor *later, struct arena *arena)
{
    struct table *table = merged;
    table->is_cut |= cursor_number(later) != 0;
    while (cursor_has_more(later))
        take_row(table, later, arena);
    if (table->count > MOST_ROWS)
        cut(table, arena);
}

static int order_by_rank(const void *a, const void *b)
{
    return ((const struct rank_figures *)a)->rank - ((const struct rank_figures *)b)->rank;
}

void table_row_join(struct table_row *row, const struct table_row *other, struct arena *arena)
{
    add_cells(row, other, arena);
    ARRAY_FOR_EACH(own, other->ranks, other->rank_count)
        *ARENA_APPEND(arena, row->ranks, row->rank_count) = *own;
    if (row->rank_count > 0)
        qsort(row->ranks, (size_t)row->rank_count, sizeof *row->ranks, order_by_rank);
    memset(row->figures, 0, sizeof row->figures);
    row->holders = (struct holders){0};
    int count = 0;
    for (int next = 0; next < row->rank_count; add_rank(row, row->ranks[count++], arena)) {
        struct rank_figures own = row->ranks[next++];
        for (; next < row->rank_count && row->ranks[next].rank == own.rank; next++)
            for (int i = 0; i < FIGURES; i++)
                own.of[i] = i == FIGURE_LONGEST ? MAX(own.of[i], row->ranks[next].of[i])
                                                : own.of[i] + row->ranks[next].of[i];
        row->ranks[count] = own;
    }
    row->rank_count = count;
}
