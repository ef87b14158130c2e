#include "modules/transport/outside/display.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    LONGEST_PLAIN_NAME = 8,
    HOSTS_PER_NUMBER = 5 /* in the head of a table of letters */
};

struct label {
    const struct method *method;
    long long cells;
    char text[24];
};

struct table {
    const struct connmap *map;
    bool with_letters, has_mixed;
    struct label *labels; /* by the method's number */
    struct label **shown; /* in the order of the legend */
    int shown_count, width;
    FILE *out;
};

struct cell {
    const struct method *method;
    bool is_mixed;
};

/* Where the ranks of a host differ, an exception hides the majority. */
static struct cell cell_at(const struct connmap *map, int from, int to)
{
    const struct method *usual = from == to ? map->on_host : map->off_host;
    struct cell cell = {.method = &method_unused};
    for (int i = 0; i < map->rows[from].link_count; i++) {
        const struct connmap_link *link = &map->rows[from].links[i];
        if (!rangeset_contains(&link->to, to))
            continue;
        cell.is_mixed = cell.method != &method_unused;
        if (!cell.is_mixed || link->method != usual)
            cell.method = link->method;
    }
    return cell;
}

static void count_cells(struct table *table)
{
    for (int from = 0; from < table->map->host_count; from++) {
        for (int to = 0; to < table->map->host_count; to++) {
            struct cell cell = cell_at(table->map, from, to);
            struct label *label = &table->labels[cell.method->number];
            if (label->cells++ == 0)
                table->shown[table->shown_count++] = label;
            label->method = cell.method;
            table->has_mixed |= cell.is_mixed && !table->with_letters;
        }
    }
}

static int compare_names(const void *a, const void *b)
{
    return method_compare((*(struct label *const *)a)->method, (*(struct label *const *)b)->method);
}

static int compare_rarity(const void *a, const void *b)
{
    long long left = (*(struct label *const *)a)->cells, right = (*(struct label *const *)b)->cells;
    return left != right ? (left > right) - (left < right) : compare_names(a, b);
}

/* A to Z, then AA, AB and so on. */
static void write_letters(int place, struct text *text)
{
    if (place >= 26)
        write_letters(place / 26 - 1, text);
    text_append(text, "%c", 'A' + place % 26);
}

static size_t plain_length(const char *name)
{
    size_t length = 0;
    while (isascii(name[length]) && isgraph(name[length]) && name[length] != '=')
        length++;
    return length;
}

/* The length of the "ucx" in "ucx=tcp;eth0", or 0. */
static int layer_length(const char *name)
{
    size_t length = plain_length(name);
    return name[length] == '=' && length <= LONGEST_PLAIN_NAME ? (int)length : 0;
}

static bool needs_label(const char *name)
{
    return name[MIN(plain_length(name), LONGEST_PLAIN_NAME)] != '\0';
}

static void choose_labels(struct table *table)
{
    qsort(table->shown, (size_t)table->shown_count, sizeof(struct label *),
          table->with_letters ? compare_rarity : compare_names);
    int longest = table->with_letters ? 0 : snprintf(NULL, 0, "%d", table->map->host_count - 1);
    for (int place = 0, labelled = 0; place < table->shown_count; place++) {
        const char *name = table->shown[place]->method->name;
        struct text text = TEXT_IN(table->shown[place]->text);
        if (table->with_letters)
            write_letters(place, &text);
        else if (!needs_label(name))
            text_append(&text, "%s", name);
        else if (layer_length(name) > 0)
            text_append(&text, "%.*s[%d]", layer_length(name), name, ++labelled);
        else
            text_append(&text, "[%d]", ++labelled);
        longest = MAX(longest, (int)text.length);
    }
    table->width = longest + (table->with_letters ? 1 : 2);
}

/* Each item is padded before the next, so that no line ends in spaces. */
static void print_head(const struct table *table)
{
    int hosts = table->map->host_count, step = table->with_letters ? HOSTS_PER_NUMBER : 1;
    fputs(" host | ", table->out);
    for (int host = 0, column = 0; host < hosts; host += step)
        column += fprintf(table->out, "%*s%d", host * table->width - column, "", host);
    fputs("\n======|", table->out);
    for (int column = 0; column < hosts * table->width; column++)
        fputc('=', table->out);
    fputc('\n', table->out);
}

static void print_row(const struct table *table, int from)
{
    fprintf(table->out, "%5d : ", from);
    for (int to = 0, column = 0; to < table->map->host_count; to++) {
        struct cell cell = cell_at(table->map, from, to);
        column += fprintf(table->out, "%*s%s%s", to * table->width - column, "",
                          table->labels[cell.method->number].text,
                          cell.is_mixed && table->has_mixed ? "*" : "");
    }
    fputc('\n', table->out);
}

/* A line for each lane of "ucx=sysv;memory,cma;memory". The device follows the last semicolon. */
static void print_lanes(const struct label *label, FILE *out)
{
    const char *lane = label->method->name, *shown = label->text;
    if (layer_length(lane) > 0)
        lane += layer_length(lane) + 1;
    do {
        int length = (int)strcspn(lane, ",");
        const char *split = memrchr(lane, ';', (size_t)length);
        if (split)
            fprintf(out, "  %-9s %-15.*s %.*s\n", shown, (int)(split - lane), lane,
                    (int)(lane + length - split - 1), split + 1);
        else
            fprintf(out, "  %-9s %.*s\n", shown, length, lane);
        lane += length;
        shown = "";
    } while (*lane++ == ',');
}

static void print_legend(const struct table *table)
{
    bool has_lines = false;
    for (int place = 0; place < table->shown_count; place++) {
        const struct label *label = table->shown[place];
        if (table->with_letters) {
            fprintf(table->out, "key: %s = %s\n", label->text, label->method->name);
            has_lines = true;
        } else if (needs_label(label->method->name)) {
            if (!has_lines)
                fprintf(table->out, "  %-9s %-15s %s\n", "label", "transport", "device");
            print_lanes(label, table->out);
            has_lines = true;
        }
    }
    if (table->has_mixed)
        fputs("  * some ranks of the sending host use another method\n", table->out);
    if (has_lines || table->has_mixed)
        fputc('\n', table->out);
}

bool display_table(const struct connmap *map, bool with_letters, FILE *out)
{
    size_t methods = (size_t)method_table_size(&map->methods);
    struct table table = {.map = map,
                          .with_letters = with_letters,
                          .labels = calloc(methods, sizeof(struct label)),
                          .shown = calloc(methods, sizeof(struct label *)),
                          .out = out};
    bool ok = table.labels && table.shown;
    if (ok) {
        count_cells(&table);
        choose_labels(&table);
        print_head(&table);
        for (int from = 0; from < map->host_count; from++)
            print_row(&table, from);
        fputc('\n', out);
        print_legend(&table);
    }
    free(table.labels);
    free(table.shown);
    return ok;
}
