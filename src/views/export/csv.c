#include "views/export/csv.h"

#include "common/array.h"
#include "common/memory.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/units.h"
#include "profile/dump/values.h"
#include "views/export/rows.h"

/* A spreadsheet runs a cell that begins with one of these, even after blanks. */
static bool looks_like_formula(const char *text)
{
    char first = text[strspn(text, " \t\n")];
    return first && strchr("=+-@", first);
}

/* One that splits at semicolons, tabs or line ends heeds no quotes in the middle of its cell. */
static void print_text(const char *string, FILE *out)
{
    char *copy = memory_require(strdup(string));
    bool is_quoted = strpbrk(string, "\",;\t\n") || *string == ' ';
    fputs(is_quoted ? "\"" : "", out);
    for (char *rest = copy; rest;) {
        char separator = rest[strcspn(rest, ";\t\n")];
        bool needs_guard = looks_like_formula(rest + strspn(rest, "\""));
        char *piece = strsep(&rest, ";\t\n");
        text_disarm(piece);
        fputs(needs_guard ? "'" : "", out);
        for (; *piece; piece++) {
            if (*piece == '"')
                fputc('"', out);
            fputc(*piece, out);
        }
        if (separator)
            fputc(separator, out);
    }
    fputs(is_quoted ? "\"" : "", out);
    free(copy);
}

static void print_scalar(const json_t *value, FILE *out)
{
    char number[32];
    if (json_is_string(value)) {
        print_text(json_string_value(value), out);
    } else {
        values_print(value, &TEXT_IN(number));
        fputs(number, out);
    }
}

struct rows {
    const struct dump *dump;
    json_t *unreadable; /* cvars, by name */
    char *lead;         /* the cells that describe the variable */
    FILE *out;
};

static char *describe(const char *kind, const json_t *variable)
{
    static const char *const keys[] = {"name", "class", "unit", "provider", NULL};
    char *lead = NULL;
    size_t size;
    FILE *stream = memory_require(open_memstream(&lead, &size));
    fputs(kind, stream);
    for (const char *const *key = keys; *key; key++) {
        fputc(',', stream);
        print_text(json_string_at(variable, *key), stream);
    }
    memory_check(fclose(stream) == 0);
    return lead;
}

/* What stands for a rank in a condensed dump. */
enum {
    ALL_RANKS = -1,
    LEAST_OF_RANKS = -2,
    MOST_OF_RANKS = -3
};
static const char *const words_for_rank[] = {
    [-ALL_RANKS] = "", [-LEAST_OF_RANKS] = "min", [-MOST_OF_RANKS] = "max"};

/* A negative index leaves its cell empty. */
static void print_row(const struct rows *rows, int rank, long index, const json_t *value)
{
    if (!value || json_is_null(value))
        return;
    const char *host = dump_host_of(rows->dump, rank);
    if (rank < 0)
        fprintf(rows->out, "%s,%s,", rows->lead, words_for_rank[-rank]);
    else
        fprintf(rows->out, "%s,%d,", rows->lead, rank);
    print_text(host ? host : "", rows->out);
    fprintf(rows->out, index < 0 ? ",," : ",%ld,", index);
    print_scalar(value, rows->out);
    fputc('\n', rows->out);
}

static void print_rows(const struct rows *rows, int rank, const json_t *value)
{
    size_t index;
    const json_t *element;
    if (!json_is_array(value))
        print_row(rows, rank, -1, value);
    json_array_foreach(value, index, element)
        print_row(rows, rank, (long)index, element);
}

/* For a condensed dump, whose rows must not follow the size of the job either. */
static void print_without_ranks(const struct rows *rows, const json_t *groups)
{
    size_t index;
    const json_t *group;
    json_array_foreach(groups, index, group)
        print_rows(rows, ALL_RANKS, json_object_get(group, "value"));
}

static void print_pvar(const struct rows *rows, const json_t *pvar)
{
    const json_t *per_rank = json_object_get(pvar, "per_rank"), *value;
    size_t rank;
    if (!per_rank && unit_accumulates(pvar)) {
        print_rows(rows, ALL_RANKS, json_object_get(pvar, "sum"));
    } else if (!per_rank) {
        print_rows(rows, LEAST_OF_RANKS, json_object_get(pvar, "min"));
        print_rows(rows, MOST_OF_RANKS, json_object_get(pvar, "max"));
    }
    print_without_ranks(rows, json_object_get(pvar, "values"));
    json_array_foreach(per_rank, rank, value)
        print_rows(rows, (int)rank, value);
}

static void print_on_ranks(const struct rows *rows, struct rangeset ranks, const json_t *holder)
{
    for (int rank = -1; (rank = rangeset_next(&ranks, rank)) >= 0 && !ferror(rows->out);)
        print_rows(rows, rank, json_object_get(holder, "value"));
    rangeset_clear(&ranks);
}

static json_t *index_unreadable_cvars(const struct dump *dump)
{
    json_t *by_name = json_object(), *entry;
    size_t index;
    json_array_foreach(json_object_get(dump->root, "unreadable"), index, entry) {
        const char *name = json_string_at(entry, "name");
        if (strcmp(json_string_at(entry, "kind"), "cvar") != 0)
            continue;
        if (!json_object_get(by_name, name))
            json_object_set_new(by_name, name, json_array());
        json_array_append(json_object_get(by_name, name), entry);
    }
    return by_name;
}

/* The ranks that have it, if they all agree. */
static struct rangeset holders_of(const struct rows *rows, const json_t *cvar)
{
    struct rangeset ranks = dump_seen_ranks(rows->dump);
    const json_t *entries = json_object_get(rows->unreadable, json_string_at(cvar, "name")), *entry;
    size_t index;
    json_array_foreach(entries, index, entry) {
        struct rangeset lacking = dump_ranks_at(rows->dump, entry, "ranks");
        memory_check(rangeset_remove_all(&ranks, &lacking));
        rangeset_clear(&lacking);
    }
    return ranks;
}

static void print_cvar(const struct rows *rows, const json_t *cvar)
{
    const json_t *groups = json_object_get(cvar, "differs"), *group;
    size_t index;
    if (json_array_size(groups) == 0)
        print_on_ranks(rows, holders_of(rows, cvar), cvar);
    json_array_foreach(groups, index, group)
        print_on_ranks(rows, dump_ranks_at(rows->dump, group, "ranks"), group);
}

static void print_condensed_cvar(const struct rows *rows, const json_t *cvar)
{
    const json_t *groups = json_object_get(cvar, "differs");
    if (json_array_size(groups) == 0)
        print_rows(rows, ALL_RANKS, json_object_get(cvar, "value"));
    print_without_ranks(rows, groups);
}

static void print_all(struct rows *rows, const char *kind, const json_t *variables,
                      void (*print)(const struct rows *, const json_t *variable))
{
    size_t index;
    const json_t *variable;
    json_array_foreach(variables, index, variable) {
        rows->lead = describe(kind, variable);
        print(rows, variable);
        free(rows->lead);
    }
}

/* A row of the dump gives one for each of its figures, which stands in place of a class. */
static void print_table(struct rows *rows, const struct exported_rows *exported)
{
    size_t index;
    const json_t *row;
    json_array_foreach(json_object_get(rows->dump->root, exported->key), index, row) {
        char name[MOST_ROW_LABELS * (sizeof(struct words) + 1)];
        struct text text = TEXT_IN(name);
        ARRAY_FOR_EACH(label, exported->labels, MOST_ROW_LABELS)
            if (label->name && (label == exported->labels || *label->value(row).text))
                text_append(&text, "%s%s", label > exported->labels ? " " : "",
                            label->value(row).text);
        for (const char *const *figure = exported->figures; *figure; figure++) {
            json_t *variable =
                json_pack("{s:o, s:s, s:s, s:s}", "name", json_from_bytes(name), "class", *figure,
                          "unit", row_figure_unit(*figure), "provider", "pvarium");
            rows->lead = describe(exported->kind, variable);
            print_row(rows, ALL_RANKS, -1, json_object_get(row, *figure));
            free(rows->lead);
            json_decref(variable);
        }
    }
}

void csv_print(const struct dump *dump, FILE *out)
{
    struct rows rows = {.dump = dump, .unreadable = index_unreadable_cvars(dump), .out = out};
    fputs("kind,name,class,unit,provider,rank,host,index,value\n", out);
    print_all(&rows, "pvar", dump->pvars, print_pvar);
    print_all(&rows, "cvar", dump->cvars,
              dump_is_condensed(dump) ? print_condensed_cvar : print_cvar);
    for (const struct module_view *const *module = module_views; *module; module++)
        if ((*module)->exported)
            print_table(&rows, (*module)->exported);
    json_decref(rows.unreadable);
}
