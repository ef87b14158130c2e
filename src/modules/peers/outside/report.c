#include "modules/peers/outside/report.h"
#include "common/array.h"
#include "common/memory.h"
#include "views/report/figures.h"

#include <sys/param.h>

enum {
    BAR_WIDTH = 32,
    TOP_PAIRS = 10
};

void section_of_sizes(const struct dump *dump, json_t *digest)
{
    json_t *section =
        digest_add_section(digest, SECTION_SIZES, "rrrrl", "from|below|messages|share|");
    double counts[SIZE_CLASSES], total = figure_message_sizes(dump, counts);
    for (int size_class = 0; size_class < SIZE_CLASSES; size_class++) {
        if (counts[size_class] <= 0)
            continue;
        char bar[BAR_WIDTH + 1] = "";
        memset(bar, '#', (size_t)(counts[size_class] / total * BAR_WIDTH + 0.5));
        SECTION_ADD_ROW(
            section, figure_size_bound(size_class).text, figure_size_bound(size_class + 1).text,
            human_count(counts[size_class]).text, human_share(counts[size_class], total).text, bar);
    }
}

struct heavy_pair {
    const struct dump_pair *pair;
    int flow;
};

static int order_by_weight(const void *left, const void *right)
{
    const struct heavy_pair *a = left, *b = right;
    if (a->pair->bytes != b->pair->bytes)
        return a->pair->bytes < b->pair->bytes ? 1 : -1;
    if (a->pair->count != b->pair->count)
        return a->pair->count < b->pair->count ? 1 : -1;
    return a->flow != b->flow ? a->flow - b->flow : a->pair > b->pair ? 1 : -1;
}

/* For the caller to free. */
static struct heavy_pair *sort_pairs(const struct dump *dump, size_t *count)
{
    size_t room = 0;
    for (int flow = 0; flow < FLOWS; flow++)
        room += dump->traffic.flows[flow].count;
    struct heavy_pair *pairs = memory_array(room, sizeof *pairs);
    for (int flow = 0; flow < FLOWS; flow++)
        for (size_t i = 0; i < dump->traffic.flows[flow].count; i++)
            pairs[(*count)++] = (struct heavy_pair){&dump->traffic.flows[flow].pairs[i], flow};
    qsort(pairs, *count, sizeof *pairs, order_by_weight);
    return pairs;
}

static const char *host_at(const struct dump *dump, int end)
{
    return dump->traffic.is_by_host ? dump->map.rows[end].name : dump_host_of(dump, end);
}

static struct words words_for_hosts(const struct dump *dump, const struct dump_pair *pair)
{
    const char *from = host_at(dump, pair->from), *to = host_at(dump, pair->to);
    struct words words = {""};
    struct text text = TEXT_IN(words.text);
    if (from && from == to)
        text_append(&text, "within %s", from);
    else if (from && to)
        text_append(&text, "%s to %s", from, to);
    phrase_mark_if_cut(&text);
    return words;
}

void section_of_pairs(const struct dump *dump, json_t *digest)
{
    json_t *section = digest_add_section(
        digest, dump->traffic.is_by_host ? "Heaviest pairs of hosts" : "Heaviest pairs", "rrrrrll",
        "from|to|bytes|share|count|kind|hosts");
    size_t listed = 0;
    struct heavy_pair *pairs = sort_pairs(dump, &listed);
    size_t shown = MIN(listed, digest_most_rows(digest, TOP_PAIRS));
    double total = dump->traffic.unlisted_bytes,
           count = dump->traffic.unlisted_pairs + (double)listed;
    ARRAY_FOR_EACH(heavy, pairs, listed)
        total += heavy->pair->bytes;
    ARRAY_FOR_EACH(heavy, pairs, shown) {
        const struct dump_pair *pair = heavy->pair;
        SECTION_ADD_ROW(section, human_rank(pair->from).text, human_rank(pair->to).text,
                        human_bytes(pair->bytes).text, human_share(pair->bytes, total).text,
                        human_count(pair->count).text, traffic_flows[heavy->flow].key,
                        words_for_hosts(dump, pair).text);
    }
    free(pairs);
    if (count > (double)shown)
        section_add_note(section,
                         phrase("All %.0f pairs moved %s.", count, human_bytes(total).text));
    if (dump->traffic.is_partial)
        section_add_note(section, phrase("The dump lacks some or all of the pairs."));
}
