#include "views/export/pvar_metrics.h"

#include "mpit/registry/labels.h"
#include "profile/dump/json_values.h"
#include "profile/dump/units.h"
#include "profile/flows.h"
#include "views/export/metric_names.h"

#include <math.h>

enum {
    MOST_ELEMENTS = 64,
    LARGEST_BUCKET = 32 /* ends below 4 GiB */
};

bool pvar_metrics_is_own(const json_t *pvar)
{
    return provider_is_own(json_string_at(pvar, "provider"));
}

static void add_message_sizes(const struct rank_metrics *rank, const char *key,
                              const json_t *counts)
{
    struct family *family =
        metrics_declare(rank->metrics, key,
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
    if (!family)
        family = metric_declare(rank->metrics, key, pvar);
    double value = json_number_value(number);
    if (value != 0)
        value = unit_to_base(unit_of(pvar), value);
    family_add(family, "", rank->labels, extra, value);
}

static void add_array(const struct rank_metrics *rank, const char *key, const json_t *pvar,
                      const json_t *values)
{
    bool is_bound = strcmp(json_string_at(pvar, "bind"), "none") != 0;
    size_t index;
    const json_t *element;
    if (pvar_metrics_is_own(pvar) && strcmp(json_string_at(pvar, "name"), "message_sizes") == 0)
        add_message_sizes(rank, key, values);
    else if (rank->with_peers || (!is_bound && json_array_size(values) <= MOST_ELEMENTS))
        json_array_foreach(values, index, element)
            add_sample(rank, key, pvar, (struct numbered_label){"index", (double)index}, element);
}

/* These come as pairs instead, which leave out the peers that got nothing. */
static bool is_own_by_peer(const char *key, const json_t *pvar)
{
    return strstr(key, " peer_") && pvar_metrics_is_own(pvar);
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
                        const char *help, struct numbered_label peer, double figure)
{
    struct family *family =
        metrics_declare(metrics, name, (struct family_form){name, "_total", "counter", help});
    family_add(family, "", labels, peer, figure);
}

void pvar_metrics_add_pair(struct metrics *metrics, const struct labels *labels,
                           const char *peer_label, int flow, struct dump_pair pair)
{
    struct numbered_label peer = {peer_label, pair.to};
    add_of_pair(metrics, labels, traffic_flows[flow].counts, "Operations, by peer.", peer,
                pair.count);
    add_of_pair(metrics, labels, traffic_flows[flow].bytes, "Bytes, by peer.", peer, pair.bytes);
}
