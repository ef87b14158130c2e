#include "common/array.h"
#include "modules/transport/outside/display.h"
#include "modules/transport/outside/oddities.h"

#include <stdlib.h>

enum {
    MOST_ALIKE_LINES = 16 /* more hosts that are alike share one line */
};

static bool has_self(const struct connmap *map)
{
    for (int host = 0; host < map->host_count; host++)
        if (connmap_reaches(&map->rows[host], &method_self, host))
            return true;
    return false;
}

static void print_majority(const char *label, const struct method *method, bool has_exceptions,
                           bool or_self, FILE *out)
{
    if (method == &method_unused && or_self)
        method = &method_self;
    if (method == &method_unused)
        fprintf(out, "  %-9s no connections\n", label);
    else
        fprintf(out, "  %-9s %s connections are %s%s\n", label, has_exceptions ? "most" : "all",
                method->name, or_self && method != &method_self ? " or self" : "");
}

static void print_majorities(const struct connmap *map, const struct oddities *odd, FILE *out)
{
    bool on_host_differs = false, off_host_differs = false;
    for (int i = 0; i < odd->count; i++) {
        on_host_differs |= odd->hosts[i].differs_within;
        off_host_differs |= odd->hosts[i].odd_targets > 0;
    }
    fprintf(out, "Connection summary: (%s)\n", map->layer);
    print_majority("on-host:", map->on_host, on_host_differs, has_self(map), out);
    print_majority("off-host:", map->off_host, off_host_differs, false, out);
}

static void print_counts(const struct connmap_row *row, FILE *out)
{
    ARRAY_FOR_EACH(link, row->links, row->link_count)
        fprintf(out, " [%dx %s]", rangeset_size(&link->to), link->method->name);
    fputc('\n', out);
}

/* Alike hosts have their links in the same order. */
static bool print_odd_ranks(const struct oddity *alike, int count, int link, FILE *out)
{
    struct rangeset odd = {0};
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = rangeset_add_all(&odd, &alike[i].row->links[link].odd_ranks);
    char ranks[RANGESET_BRIEF_SIZE];
    rangeset_print_briefly(&odd, ranks);
    bool is_one = rangeset_size(&odd) == 1;
    if (*ranks)
        fprintf(out, "    unlike others on %s, rank%s %s send%s by %s\n",
                count == 1 ? alike->row->name : "their hosts", is_one ? "" : "s", ranks,
                is_one ? "s" : "", alike->row->links[link].method->name);
    rangeset_clear(&odd);
    return ok;
}

static bool print_details(const struct oddity *alike, int count, FILE *out)
{
    print_counts(alike->row, out);
    if (alike->standing == STANDING_SLOW)
        fputs("    only TCP to other hosts, though most have a faster network\n", out);
    else if (alike->odd_targets == 0 && !alike->differs_within)
        fprintf(out, "    %d hosts reach it by another method than the majority's\n",
                alike->odd_senders);
    bool ok = true;
    for (int i = 0; alike->standing != STANDING_BYSTANDER && i < alike->row->link_count; i++)
        ok = ok && print_odd_ranks(alike, count, i, out);
    return ok;
}

static bool print_host_list(const struct oddity *alike, int count, FILE *out)
{
    struct rangeset hosts = {0};
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = rangeset_add(&hosts, alike[i].host, alike[i].host);
    char *list = ok ? rangeset_to_string(&hosts) : NULL;
    ok = list != NULL;
    if (ok)
        fprintf(out, "  hosts %s, each:", list);
    free(list);
    rangeset_clear(&hosts);
    return ok;
}

static bool print_alike(const struct oddity *alike, int count, FILE *out)
{
    if (count > MOST_ALIKE_LINES)
        return print_host_list(alike, count, out) && print_details(alike, count, out);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        fprintf(out, "  host %d:", alike[i].host);
        ok = print_details(&alike[i], 1, out);
    }
    return ok;
}

static bool print_exceptions(const struct oddities *odd, FILE *out)
{
    if (odd->count > 0)
        fputs("Exceptions:\n", out);
    for (int first = 0, end = 0; first < odd->count; first = end) {
        const struct oddity *oddity = &odd->hosts[first];
        while (end < odd->count && oddities_are_alike(oddity, &odd->hosts[end]))
            end++;
        if (oddity->standing == STANDING_BYSTANDER && oddity[-1].standing != STANDING_BYSTANDER)
            fputs("  and only in talking to those:\n", out);
        if (!print_alike(oddity, end - first, out))
            return false;
    }
    return true;
}

bool display_summary(const struct connmap *map, FILE *out)
{
    struct oddities odd;
    bool ok = oddities_find(map, &odd);
    if (ok)
        print_majorities(map, &odd, out);
    ok = ok && print_exceptions(&odd, out);
    free(odd.hosts);
    return ok;
}
