#include "views/report/figures.h"

#include "common/memory.h"
#include "profile/dump/json_values.h"
#include "profile/dump/units.h"
#include "profile/dump/values.h"

double figure_named(const struct dump *dump, const char *name)
{
    return dump_pvar_figure(dump_own_pvar(dump, name), "sum");
}

static struct words describe_words(const json_t *pvar)
{
    const json_t *value, *first = NULL;
    bool is_equal = true;
    for (size_t index = 0; (value = dump_pvar_value_at(pvar, index)); index++) {
        if (!first && !json_is_null(value))
            first = value;
        is_equal &= json_is_null(value) || values_equal(first, value);
    }
    struct words words;
    struct text text = TEXT_IN(words.text);
    text_append(&text, "%s%s", is_equal ? "" : "differs; first: ", words_for_value(first).text);
    phrase_mark_if_cut(&text);
    return words;
}

struct words figure_describe(const struct dump *dump, const json_t *pvar)
{
    const json_t *sum = json_object_get(pvar, "sum");
    if (!json_has_number(sum))
        return describe_words(pvar);
    const char *unit = json_string_at(pvar, "unit");
    bool shows_unit =
        unit_of(pvar).dimension == DIMENSION_NONE && *unit && !text_has_item("none,unknown", unit);
    struct spread spread = dump_pvar_spread(pvar, dump->ranks);
    bool shows_total = unit_accumulates(pvar) && dump->ranks > 1 && json_total(sum) != 0;
    struct words words;
    struct text text = TEXT_IN(words.text);
    text_append(&text, "%s", words_for_figure(pvar, spread.least).text);
    if (spread.most != spread.least)
        text_append(&text, " to %s", words_for_figure(pvar, spread.most).text);
    text_append(&text, "%s%s%s", shows_unit ? " " : "", shows_unit ? unit : "",
                dump->ranks > 1 ? " per rank" : "");
    if (json_array_size(sum) > 1)
        text_append(&text, " over %zu elements", json_array_size(sum));
    if (shows_total)
        text_append(&text, ", %s in all", words_for_figure(pvar, json_total(sum)).text);
    phrase_mark_if_cut(&text);
    return words;
}

static const json_t *sibling_of(const struct dump *dump, const char *counter, const char *figure)
{
    char name[FUNCTION_NAME_SIZE];
    function_pvar_name(counter, figure, name);
    return dump_own_pvar(dump, name);
}

static int order_by_time(const void *left, const void *right)
{
    const struct function_use *a = left, *b = right;
    if (a->seconds != b->seconds)
        return a->seconds < b->seconds ? 1 : -1;
    return strcmp(a->name, b->name);
}

struct function_use *figure_functions(const struct dump *dump, int *count)
{
    struct function_use *uses = memory_array(json_array_size(dump->pvars), sizeof *uses);
    *count = 0;
    size_t index;
    const json_t *pvar;
    json_array_foreach(dump->pvars, index, pvar) {
        const char *name = json_string_at(pvar, "name");
        const char *figure = function_figure(json_string_at(pvar, "provider"), name);
        if (!figure || strcmp(figure, "calls") != 0 || dump_pvar_figure(pvar, "sum") <= 0)
            continue;
        struct function_use *use = &uses[(*count)++];
        function_mpi_name(name, use->name);
        const json_t *bytes = sibling_of(dump, name, "bytes");
        use->timer = sibling_of(dump, name, "time");
        use->calls = dump_pvar_figure(pvar, "sum");
        use->bytes = bytes ? dump_pvar_figure(bytes, "sum") : -1;
        use->seconds = dump_pvar_figure(use->timer, "sum");
    }
    qsort(uses, (size_t)*count, sizeof *uses, order_by_time);
    return uses;
}

void figure_add_spread(const struct dump *dump, const char *label, const json_t *pvar,
                       json_t *section)
{
    if (dump_pvar_figure(pvar, "sum") <= 0 || !json_object_get(pvar, "max"))
        return;
    struct spread spread = dump_pvar_spread(pvar, dump->ranks);
    bool is_even = spread.least == spread.most;
    SECTION_ADD_ROW(section, label, words_for_figure(pvar, spread.least).text,
                    is_even ? "all" : human_rank(spread.least_rank).text,
                    words_for_figure(pvar, spread.mean).text,
                    words_for_figure(pvar, spread.most).text,
                    is_even ? "all" : human_rank(spread.most_rank).text);
}

double figure_seconds_in_files(const struct dump *dump)
{
    int count;
    double seconds = 0;
    struct function_use *uses = figure_functions(dump, &count);
    for (int i = 0; i < count; i++)
        seconds += function_is_about_files(uses[i].name) ? uses[i].seconds : 0;
    free(uses);
    return seconds;
}

double figure_message_sizes(const struct dump *dump, double counts[SIZE_CLASSES])
{
    const json_t *sums = json_object_get(dump_own_pvar(dump, "message_sizes"), "sum");
    double total = 0;
    for (size_t size_class = 0; size_class < SIZE_CLASSES; size_class++) {
        double count = json_number_value(json_array_get(sums, size_class));
        counts[size_class] = count > 0 ? count : 0;
        total += counts[size_class];
    }
    return total;
}

struct human figure_size_bound(int size_class)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    struct human human = {"0 B"};
    int bits = size_class - 1;
    if (size_class > 0)
        snprintf(human.text, sizeof human.text, "%d %s", 1 << bits % 10, units[bits / 10]);
    return human;
}
