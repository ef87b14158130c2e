#include "views/export/rows.h"

#include "common/array.h"
#include "profile/dump/json_values.h"

enum {
    MOST_SERIES = 100
};

const char *row_figure_unit(const char *figure)
{
    return strstr(figure, "seconds") ? "seconds" : strstr(figure, "bytes") ? "bytes" : "calls";
}

static struct labels labels_of(const struct exported_rows *exported, const json_t *row,
                               const struct labels *of_job)
{
    struct labels labels = *of_job;
    ARRAY_FOR_EACH(label, exported->labels, MOST_ROW_LABELS)
        if (label->name)
            labels_add(&labels, label->name, row ? label->value(row).text : "(others)");
    return labels;
}

/* By the text of their labels, which are cut short and so may be alike. */
static json_t *sum_series(const struct exported_rows *exported, const json_t *rows,
                          const struct labels *of_job)
{
    json_t *series = json_object();
    size_t index;
    const json_t *row;
    json_array_foreach(rows, index, row) {
        struct labels labels = labels_of(exported, index < MOST_SERIES ? row : NULL, of_job);
        if (!json_object_get(series, labels.text))
            json_object_set_new_nocheck(series, labels.text, json_object());
        json_t *sums = json_object_get(series, labels.text);
        for (const char *const *figure = exported->figures; *figure; figure++)
            json_object_set_new(
                sums, *figure,
                json_from_double(json_number_at(sums, *figure) + json_number_at(row, *figure)));
    }
    return series;
}

void row_metrics_add(struct metrics *metrics, const struct exported_rows *exported,
                     const json_t *rows, const struct labels *of_job)
{
    json_t *series = sum_series(exported, rows, of_job), *sums;
    const char *text;
    json_object_foreach(series, text, sums) {
        struct labels labels = {.length = strlen(text)};
        text_append(&TEXT_IN(labels.text), "%s", text);
        for (const char *const *figure = exported->figures; *figure; figure++) {
            /* Prometheus wants the unit last. */
            char stem[128], help[128];
            bool is_turned = text_begins_with(*figure, "bytes_");
            text_append(&TEXT_IN(stem), "%s_%s%s", exported->kind,
                        *figure + (is_turned ? strlen("bytes_") : 0), is_turned ? "_bytes" : "");
            text_append(&TEXT_IN(help), "The dump's %s of each of its %s, over all ranks.", *figure,
                        exported->key);
            family_add(metrics_declare(metrics, stem,
                                       (struct family_form){stem, "_total", "counter", help}),
                       "", &labels, (struct numbered_label){0}, json_number_at(sums, *figure));
        }
    }
    json_decref(series);
}
