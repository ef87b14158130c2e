#include "profile/document/traffic_row.h"

#include <stdlib.h>

size_t traffic_rows_count_pairs(const struct traffic_rows *rows)
{
    size_t count = 0;
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++)
        count += rows->of_flow[flow].length;
    return count;
}

void traffic_rows_clear(struct traffic_rows *rows)
{
    for (int flow = 0; flow < TRAFFIC_FLOWS; flow++)
        free(rows->of_flow[flow].cells);
    *rows = (struct traffic_rows){0};
}

static void add_cell(struct traffic_cell *sum, struct traffic_cell cell)
{
    sum->count += cell.count;
    sum->bytes += cell.bytes;
}

static int order_by_receiver(const void *a, const void *b)
{
    return ((const struct traffic_cell *)a)->to - ((const struct traffic_cell *)b)->to;
}

void traffic_row_tidy(struct traffic_row *row)
{
    if (row->length == 0)
        return;
    qsort(row->cells, row->length, sizeof *row->cells, order_by_receiver);
    size_t last = 0;
    for (size_t i = 1; i < row->length; i++) {
        if (row->cells[i].to == row->cells[last].to)
            add_cell(&row->cells[last], row->cells[i]);
        else
            row->cells[++last] = row->cells[i];
    }
    row->length = last + 1;
}

static int order_heaviest_first(const void *left, const void *right, void *from)
{
    const struct traffic_cell *a = left, *b = right;
    if (a->bytes != b->bytes)
        return a->bytes < b->bytes ? 1 : -1;
    if (a->count != b->count)
        return a->count < b->count ? 1 : -1;
    return (unsigned)(a->to - *(int *)from) > (unsigned)(b->to - *(int *)from) ? 1 : -1;
}

struct traffic_cell traffic_row_keep_heaviest(struct traffic_row *row, size_t kept, int from)
{
    struct traffic_cell others = {0};
    if (row->length <= kept)
        return others;
    qsort_r(row->cells, row->length, sizeof *row->cells, order_heaviest_first, &from);
    while (row->length > kept)
        add_cell(&others, row->cells[--row->length]);
    traffic_row_tidy(row);
    return others;
}
