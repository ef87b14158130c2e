#include "record/transfer.h"

#include "common/text.h"

#include <sys/param.h>

enum {
    LEAST_BYTES_TO_SCALE = 4096 /* below that, the latency is most of the time */
};

enum call_kind call_kind_of(const char *function)
{
    const char *name = function + (text_begins_with(function, "MPI_") ? strlen("MPI_") : 0);
    if (text_begins_with(name, "Test") || text_begins_with(name, "Request_get") ||
        text_has_item("Iprobe,Improbe,Parrived,Win_test", name))
        return CALL_POLLS;
    if (text_begins_with(name, "Wait") ||
        text_has_item("Send,Ssend,Rsend,Recv,Sendrecv,Sendrecv_replace,Probe,Mprobe", name))
        return CALL_WITH_PEER;
    if (text_begins_with(name, "File_"))
        return !text_begins_with(name, "File_i") &&
                       (strstr(name, "_all") || strstr(name, "_ordered") ||
                        text_has_item("File_open,File_close,File_set_view,File_sync", name))
                   ? CALL_COLLECTIVE
                   : CALL_NEVER_WAITS;
    if (text_begins_with(name, "Win_"))
        return CALL_OF_WINDOW;
    bool is_local = (name[0] == 'I' && !text_begins_with(name, "Intercomm")) || name[0] == 'P' ||
                    strstr(name, "_init") || strstr(name, "_idup") || strcasestr(name, "buffer") ||
                    strcasestr(name, "accumulate") || text_begins_with(name, "Start") ||
                    text_has_item("Bsend,Mrecv,Rput,Get,Rget,Fetch_and_op,Compare_and_swap", name);
    return is_local ? CALL_NEVER_WAITS : CALL_COLLECTIVE;
}

uint64_t transfer_of_call(struct usage usage, struct usage shortest)
{
    if (shortest.shortest_bytes < LEAST_BYTES_TO_SCALE || usage.bytes == 0 ||
        usage.sized_calls == 0)
        return shortest.shortest;
    double mean_bytes = (double)usage.bytes / (double)usage.sized_calls;
    return (uint64_t)MIN((double)shortest.shortest * mean_bytes / (double)shortest.shortest_bytes,
                         0x1p62);
}

uint64_t transfer_leaves(struct usage usage, unsigned size_class, uint64_t transfer)
{
    uint64_t calls = size_class == SIZE_UNKNOWN ? usage.calls : usage.sized_calls;
    return calls > 0 && transfer < usage.nanoseconds / calls ? usage.nanoseconds - calls * transfer
                                                             : 0;
}

uint64_t transfer_own_waiting(const struct usage_walk *walk)
{
    enum call_kind kind = call_kind_of(item_text(walk->items, walk->item->key.function));
    if (kind == CALL_NEVER_WAITS || kind == CALL_POLLS)
        return walk->usage.in_polls;
    uint64_t transfer = MIN(transfer_of_call(walk->usage, walk->usage),
                            transfer_ceiling(walk->usage.shortest_bytes, false));
    return transfer_leaves(walk->usage, walk->size_class, transfer);
}
