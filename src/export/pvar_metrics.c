#include "export/pvar_metrics.h"

#include "client/json_values.h"
#include "recorder/traffic_section.h"
#include "registry/labels.h"

#include <math.h>

enum {
    MOST_ELEMENTS = 64,
    LARGEST_BUCKET = 32 /* ends below 4 GiB */
};

static bool ends_with(const char *string, const char *ending)
{
    size_t length = strlen(string), tail = strlen(ending);
    return length >= tail && strcasecmp(string + length - tail, ending) == 0;
}

static const char *base_unit_of(const json_t *pvar)
{
    const char *unit = json_string_at(pvar, "unit");
    if (strcmp(json_string_at(pvar, "class"), "percentage") == 0)
        return "_ratio";
    if (strcmp(unit, "seconds") == 0 || strcmp(unit, "nanoseconds") == 0)
        return "_seconds";
    return strcmp(unit, "bytes") == 0 ? "_bytes" : "";
}

static struct family *declare(struct metrics *metrics, const char *key, const json_t *pvar)
{
    const char *name = json_string_at(pvar, "name"), *var_class = json_string_at(pvar, "class");
    bool is_counter = text_lists("counter,aggregate,timer", var_class, strlen(var_class));
    const char *unit = base_unit_of(pvar);
    /* These endings belong to other types. */
    if (!*unit && !is_counter &&
        (ends_with(name, "_total") || ends_with(name, "_count") || ends_with(name, "_sum") ||
         ends_with(name, "_bucket")))
        unit = "_value";
    char ending[32];
    text_append(&TEXT_IN(ending), "%s%s", strcasestr(name, unit) ? "" : unit,
                is_counter ? "_total" : "");
    return metrics_declare(metrics, key,
                           (struct family_form){name, ending, is_counter ? "counter" : "gauge",
                                                json_string_at(pvar, "description")});
}

static void add_message_sizes(const struct rank_metrics *rank, const char *key,
                              const json_t *counts)
{
    struct family *family = metrics_find(rank->metrics, key);
    if (!family)
        family = metrics_declare(rank->metrics, key,
                                 (struct family_form){"message_size", "_bytes", "histogram",
                                                      "Point-to-point messages sent, by size."});
    double messages = 0;
    size_t bits;
    const json_t *count;
    json_array_foreach(counts, bits, count) {
        messages += json_number_value(count);
        if (bits <= LARGEST_BUCKET)
            family_add(family, "_bucket", rank->labels,
                       (struct numbered_label){"le", (double)((1ULL << bits) - 1)}, messages);
    }
    family_add(family, "_bucket", rank->labels, (struct numbered_label){"le", INFINITY}, messages);
    family_add(family, "_sum", rank->labels, (struct numbered_label){0}, rank->bytes_sent);
    family_add(family, "_count", rank->labels, (struct numbered_label){0}, messages);
}

static void add_sample(const struct rank_metrics *rank, const char *key, const json_t *pvar,
                       struct numbered_label extra, const json_t *number)
{
    if (!json_is_number(number))
        return;
    struct family *family = metrics_find(rank->metrics, key);
    double value = json_number_value(number);
    if (value != 0 && strcmp(json_string_at(pvar, "unit"), "nanoseconds") == 0)
        value /= 1e9;
    family_add(family ? family : declare(rank->metrics, key, pvar), "", rank->labels, extra, value);
}

static void add_array(const struct rank_metrics *rank, const char *key, const json_t *pvar,
                      const json_t *values)
{
    bool is_own = strcmp(json_string_at(pvar, "provider"), OWN_PROVIDER) == 0;
    bool is_bound = strcmp(json_string_at(pvar, "bind"), "none") != 0;
    size_t index;
    const json_t *element;
    if (is_own && strcmp(json_string_at(pvar, "name"), "message_sizes") == 0)
        add_message_sizes(rank, key, values);
    else if (rank->with_peers || (!is_bound && json_array_size(values) <= MOST_ELEMENTS))
        json_array_foreach(values, index, element)
            add_sample(rank, key, pvar, (struct numbered_label){"index", (double)index}, element);
}

/* These come as pairs instead, which leave out the peers that got nothing. */
static bool is_own_by_peer(const char *key, const json_t *pvar)
{
    return strstr(key, " peer_") && strcmp(json_string_at(pvar, "provider"), OWN_PROVIDER) == 0;
}

void pvar_metrics_add(const struct rank_metrics *rank, const char *key, const json_t *pvar,
                      const json_t *value)
{
    if (is_own_by_peer(key, pvar))
        return;
    if (json_is_array(value))
        add_array(rank, key, pvar, value);
    else
        add_sample(rank, key, pvar, (struct numbered_label){0}, value);
}

static void add_of_pair(struct metrics *metrics, const struct labels *labels, const char *name,
                        const char *help, const json_t *pair, const char *figure)
{
    struct family *family = metrics_find(metrics, name);
    if (!family)
        family =
            metrics_declare(metrics, name, (struct family_form){name, "_total", "counter", help});
    struct numbered_label peer = {"peer", json_number_at(pair, "to")};
    family_add(family, "", labels, peer, json_number_at(pair, figure));
}

void pvar_metrics_add_pair(struct metrics *metrics, const struct labels *labels, int flow,
                           const json_t *pair)
{
    add_of_pair(metrics, labels, traffic_flows[flow].counts, "Operations, by peer.", pair, "count");
    add_of_pair(metrics, labels, traffic_flows[flow].bytes, "Bytes, by peer.", pair, "bytes");
}
