/* Whom a rank waits for, and how long it polls. */
#include "modules/module.h"
#include "modules/item_pvars.h"
#include "modules/waits/polling.h"
#include "mpi/mode.h"
#include "mpit/registry/labels.h"
#include "record/heap.h"

#include <inttypes.h>

static void print_labels(struct items items, struct text *lines)
{
    ITEMS_FOR_EACH(wait_item, wait, items, ITEM_WAIT)
    {
        if (wait->peer >= 0)
            text_append(lines, "%" PRId64, wait->peer);
        text_append(lines, "\t");
        item_print_text(items, wait->function, lines);
        text_append(lines, "\t");
        item_print_comm(items, wait->comm, lines);
        text_append(lines, "\n");
    }
}

static int read_waits(const struct pvarium_query *query, uint64_t *nanoseconds)
{
    memset(nanoseconds, 0, (size_t)query->count * sizeof *nanoseconds);
    struct items items = heap_items();
    ITEMS_FOR_EACH(wait_item, wait, items, ITEM_WAIT)
    if (wait->head.index < (uint32_t)query->count)
        nanoseconds[wait->head.index] = pvarium_load(&wait->nanoseconds);
    return PVARIUM_OK;
}

static int prepare_timer(const struct pvarium_query *query)
{
    (void)query;
    traffic_note_timer();
    traffic_profile();
    return 1;
}

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("pvarium_waits", "pvarium", "Whom the rank waits for."),
    ITEM_LINES("wait_labels", print_labels,
               "A line for each that the rank has waited for, with three tab-separated fields: a "
               "world rank, or else a nonblocking collective's function and its communicator. All "
               "are empty where the peer is not known."),
    ITEM_PVAR(PVARIUM_TIMER, "wait_time", item_pvar_read_seconds, NULL,
              "An estimate of the time spent waiting or polling for each of wait_labels.",
              .read = read_waits),
    STOPWATCH_PVAR(0, "polling_time", &polling_total, prepare_timer,
                   "Time between tests or probes that found nothing, in which the thread slept or "
                   "did next to nothing. It is not in mpi_time."),
    ITEM_PVAR(PVARIUM_TIMER, "site_polling_time", item_pvar_read_seconds, NULL,
              "The part of polling_time at each of site_labels.", .read = item_pvar_read_sums,
              .kind = ITEM_SITE, .figure = USAGE_POLLING, .add = item_pvar_add_to_own),
    ITEM_SUM(PVARIUM_GENERIC, "site_waiting", "nanoseconds",
             "An estimate of the waiting at each of site_labels, from this rank's calls alone.",
             ITEM_SITE, USAGE_WAITING, item_pvar_add_to_own),
};

static const struct pvarium_table table = PVARIUM_TABLE(OWN_PROVIDER, rows);

const struct module waits_module = {.tables = {&table}};
