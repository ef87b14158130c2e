#include "modules/transport/outside/oddities.h"

#include "profile/connmap/majority.h"

#include <stdlib.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

struct survey {
    struct rangeset exceptions;
    int unused_targets;
    bool is_fast, is_slow; /* whether it reaches others by a faster kind than the majority's */
    /* How many more hosts send so to this one than to the one before. */
    int odd_senders_step, unused_senders_step;
};

static void survey_speed(const struct connmap *map, int from, struct survey *survey)
{
    bool reaches_others = false;
    for (int i = 0; i < map->rows[from].link_count; i++) {
        const struct connmap_link *link = &map->rows[from].links[i];
        if (link->method == &method_unused ||
            rangeset_size(&link->to) == rangeset_contains(&link->to, from))
            continue;
        reaches_others = true;
        survey->is_fast |= method_slowness(link->method) < method_slowness(map->off_host);
    }
    survey->is_slow = reaches_others && !survey->is_fast;
}

static bool are_most_hosts_fast(const struct connmap *map, const struct survey *surveys)
{
    int lead = 0;
    for (int host = 0; host < map->host_count; host++)
        lead += surveys[host].is_fast - surveys[host].is_slow;
    return lead >= 0 && method_is_tcp(map->off_host);
}

static bool has_odd_ranks(const struct connmap_row *row)
{
    for (int i = 0; i < row->link_count; i++)
        if (row->links[i].odd_ranks.count > 0)
            return true;
    return false;
}

static bool survey_row(const struct connmap *map, int from, struct survey *surveys)
{
    survey_speed(map, from, &surveys[from]);
    struct rangeset *exceptions = &surveys[from].exceptions;
    for (int i = 0; i < map->rows[from].link_count; i++)
        if (!majority_add_exceptions(map, from, &map->rows[from].links[i], exceptions))
            return false;
    for (int i = 0; i < exceptions->count; i++) {
        surveys[exceptions->ranges[i].first].odd_senders_step++;
        surveys[exceptions->ranges[i].last + 1].odd_senders_step--;
    }
    const struct connmap_link *unused = connmap_find_link(&map->rows[from], &method_unused);
    if (!unused)
        return true;
    for (int i = 0; i < unused->to.count; i++) {
        surveys[unused->to.ranges[i].first].unused_senders_step++;
        surveys[unused->to.ranges[i].last + 1].unused_senders_step--;
    }
    surveys[from].unused_targets = rangeset_size(&unused->to);
    return true;
}

/* `cut_off` gets the hosts for which most of what they send to others, or get, is an exception. */
static bool list_hosts(const struct connmap *map, const struct survey *surveys,
                       struct oddities *found, struct rangeset *cut_off)
{
    bool is_slow_odd = are_most_hosts_fast(map, surveys);
    int odd_senders = 0, unused_senders = 0;
    for (int host = 0; host < map->host_count; host++) {
        const struct survey *survey = &surveys[host];
        odd_senders += survey->odd_senders_step;
        unused_senders += survey->unused_senders_step;
        bool within = rangeset_contains(&survey->exceptions, host);
        struct oddity oddity = {.host = host,
                                .row = &map->rows[host],
                                .differs_within = within,
                                .has_odd_ranks = has_odd_ranks(&map->rows[host]),
                                .odd_targets = rangeset_size(&survey->exceptions) - within,
                                .odd_senders = odd_senders - within};
        int others = map->host_count - 1 + connmap_reaches(oddity.row, &method_unused, host);
        bool is_cut_off =
            oddity.odd_targets + oddity.odd_senders > 1 && /* else either end may be */
            (oddity.odd_targets > (others - survey->unused_targets) / 2 ||
             oddity.odd_senders > (others - unused_senders) / 2);
        if (is_cut_off && !rangeset_add(cut_off, host, host))
            return false;
        oddity.standing = within || is_cut_off ? STANDING_ODD : STANDING_INVOLVED;
        if (is_slow_odd && survey->is_slow)
            oddity.standing = STANDING_SLOW;
        if (oddity.standing != STANDING_INVOLVED || oddity.odd_targets > 0)
            found->hosts[found->count++] = oddity;
    }
    return true;
}

static int compare_rows(const struct connmap_row *a, const struct connmap_row *b)
{
    int order = COMPARE(a->link_count, b->link_count);
    for (int i = 0; order == 0 && i < a->link_count; i++) {
        order = method_compare(a->links[i].method, b->links[i].method);
        if (order == 0)
            order = COMPARE(rangeset_size(&a->links[i].to), rangeset_size(&b->links[i].to));
    }
    return order;
}

static long long weight(const struct oddity *oddity)
{
    return (long long)oddity->odd_targets + oddity->odd_senders + oddity->differs_within;
}

static int compare_looks(const struct oddity *a, const struct oddity *b)
{
    if (a->standing != b->standing)
        return COMPARE(a->standing, b->standing);
    if (weight(a) != weight(b))
        return COMPARE(weight(b), weight(a));
    if (a->has_odd_ranks != b->has_odd_ranks)
        return COMPARE(b->has_odd_ranks, a->has_odd_ranks);
    return compare_rows(a->row, b->row);
}

static int compare_oddities(const void *left, const void *right)
{
    const struct oddity *a = left, *b = right;
    int order = compare_looks(a, b);
    return order != 0 ? order : COMPARE(a->host, b->host);
}

bool oddities_are_alike(const struct oddity *a, const struct oddity *b)
{
    return compare_looks(a, b) == 0;
}

bool oddities_find(const struct connmap *map, struct oddities *found)
{
    size_t slots = (size_t)map->host_count + 1;
    *found = (struct oddities){.hosts = calloc(slots, sizeof *found->hosts)};
    struct survey *surveys = calloc(slots, sizeof *surveys);
    struct rangeset cut_off = {0};
    bool ok = found->hosts && surveys;
    for (int from = 0; ok && from < map->host_count; from++)
        ok = survey_row(map, from, surveys);
    ok = ok && list_hosts(map, surveys, found, &cut_off);
    for (int i = 0; ok && i < found->count; i++) {
        struct oddity *oddity = &found->hosts[i];
        if (oddity->standing == STANDING_INVOLVED &&
            rangeset_includes(&cut_off, &surveys[oddity->host].exceptions))
            oddity->standing = STANDING_BYSTANDER;
    }
    if (ok)
        qsort(found->hosts, (size_t)found->count, sizeof *found->hosts, compare_oddities);
    for (int host = 0; surveys && host < map->host_count; host++)
        rangeset_clear(&surveys[host].exceptions);
    free(surveys);
    rangeset_clear(&cut_off);
    return ok;
}
