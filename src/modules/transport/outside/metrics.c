#include "modules/transport/outside/metrics.h"

#include "common/array.h"
#include "common/memory.h"
#include "modules/transport/links.h"
#include "modules/transport/merge.h"
#include "profile/dump/json_values.h"

static void add_label(struct labels *labels, const char *name, const char *bytes)
{
    json_t *text = json_from_bytes(bytes);
    labels_add(labels, name, json_string_value(text));
    json_decref(text);
}

static void add_method(const struct rank_metrics *target, const struct method *method,
                       const char *reach)
{
    struct labels labels = *target->labels;
    labels_add(&labels, "reach", reach);
    add_label(&labels, "kind", method->kind);
    add_label(&labels, "method", method->name);
    metrics_add_gauge(target->metrics, "rank_transport_info",
                      "A method by which the rank has sent, on its host or off it.", &labels, 1);
}

void add_transport_metrics(struct profile *of_rank, const struct rank_metrics *target)
{
    const struct transport_part *part = profile_part(of_rank, &transport_merge);
    if (!part || part->count != 1 || !part->hosts->of_ranks)
        return;
    struct host_links own = {.host = part->hosts->host, .host_count = part->hosts->host_count};
    memory_check(links_join(&own, part->hosts->of_ranks->links));
    ARRAY_FOR_EACH(link, own.row.links, own.row.link_count) {
        if (link->method == &method_self)
            continue;
        int on_host = rangeset_contains(&link->to, own.host);
        if (on_host)
            add_method(target, link->method, "on-host");
        if (rangeset_size(&link->to) > on_host)
            add_method(target, link->method, "off-host");
    }
    links_clear(&own);
}
