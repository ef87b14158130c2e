#include "common/array.h"
#include "common/memory.h"
#include "profile/connmap/majority.h"
#include "views/report/charts.h"
#include "views/report/phrases.h"

#include <sys/param.h>

enum {
    MOST_COLOURS = 7 /* if there are more methods, the rarest share the last */
};

struct palette {
    int *colour_by_number; /* -1 for pairs on which nothing was sent */
    json_t *legend;
};

static int order_by_use(const void *left, const void *right)
{
    const struct method_use *a = left, *b = right;
    long long more = b->on_host_pairs + b->off_host_pairs - a->on_host_pairs - a->off_host_pairs;
    return more != 0 ? (more > 0) - (more < 0) : method_compare(a->method, b->method);
}

/* The commonest method comes first. */
static struct palette choose_colours(const struct connmap *map)
{
    struct palette palette = {
        memory_array((size_t)method_table_size(&map->methods), sizeof *palette.colour_by_number),
        json_array()};
    int count, colour = 0;
    struct method_use *uses = memory_require(connmap_count_methods(map, &count));
    qsort(uses, (size_t)count, sizeof *uses, order_by_use);
    ARRAY_FOR_EACH(use, uses, count) {
        if (use->method == &method_unused)
            continue;
        palette.colour_by_number[use->method->number] = MIN(colour, MOST_COLOURS - 1);
        if (colour++ < MOST_COLOURS)
            json_array_append_new(
                palette.legend,
                method_in_words(use->method)
                    ? phrase("%s (%s)", method_in_words(use->method), use->method->name)
                    : phrase("%s", use->method->name));
        else
            json_array_set_new(palette.legend, MOST_COLOURS - 1, phrase("other methods"));
    }
    palette.colour_by_number[method_unused.number] = -1;
    free(uses);
    return palette;
}

struct cell {
    long long pairs[MOST_COLOURS];
    bool is_odd[MOST_COLOURS];
};

static void add_hosts(struct cell *row, struct bins bins, const struct rangeset *hosts, int colour,
                      bool are_exceptions)
{
    for (const struct range *range = hosts->ranges; range && range < hosts->ranges + hosts->count;
         range++) {
        for (int bin = range->first / bins.width; bin <= range->last / bins.width; bin++) {
            if (are_exceptions)
                row[bin].is_odd[colour] = true;
            else
                row[bin].pairs[colour] += MIN(range->last + 1, (bin + 1) * bins.width) -
                                          MAX(range->first, bin * bins.width);
        }
    }
}

static void add_sender(const struct connmap *map, int from, const struct palette *palette,
                       struct cell *row)
{
    struct bins bins = chart_bins(map->host_count);
    for (int i = 0; i < map->rows[from].link_count; i++) {
        const struct connmap_link *link = &map->rows[from].links[i];
        int colour = palette->colour_by_number[link->method->number];
        if (colour < 0)
            continue;
        struct rangeset exceptions = {0};
        memory_check(majority_add_exceptions(map, from, link, &exceptions));
        add_hosts(row, bins, &link->to, colour, false);
        add_hosts(row, bins, &exceptions, colour, true);
        rangeset_clear(&exceptions);
    }
}

/* It shows an exception, or else its rarest method, so that binning hides no bad host. */
static void list_cell(const struct cell *cell, int row, int column, json_t *cells)
{
    int rarest = -1, odd = -1;
    for (int colour = 0; colour < MOST_COLOURS; colour++) {
        rarest = cell->pairs[colour] > 0 ? colour : rarest;
        odd = cell->is_odd[colour] ? colour : odd;
    }
    if (rarest < 0)
        return;
    json_t *listed = json_pack("[i,i,i,i]", row, column, odd >= 0 ? odd : rarest, odd >= 0);
    for (int colour = 0; colour <= rarest; colour++)
        json_array_append_new(listed, json_integer(cell->pairs[colour]));
    json_array_append_new(cells, listed);
}

json_t *chart_of_methods(const struct dump *dump)
{
    const struct connmap *map = &dump->map;
    if (map->host_count == 0)
        return json_null();
    struct bins bins = chart_bins(map->host_count);
    struct palette palette = choose_colours(map);
    json_t *cells = json_array(), *names = json_array();
    for (int bin = 0; bin < bins.count; bin++) {
        struct cell row[CHART_MOST_BINS] = {0};
        int first = bin * bins.width, last = MIN(first + bins.width, map->host_count) - 1;
        for (int from = first; from <= last; from++)
            add_sender(map, from, &palette, row);
        for (int column = 0; column < bins.count; column++)
            list_cell(&row[column], bin, column, cells);
        json_array_append_new(
            names, first == last ? phrase("%s", map->rows[first].name)
                                 : phrase("%s to %s", map->rows[first].name, map->rows[last].name));
    }
    free(palette.colour_by_number);
    return json_pack("{s:i,s:i,s:o,s:o,s:o}", "members", map->host_count, "width", bins.width,
                     "names", names, "methods", palette.legend, "cells", cells);
}
