#include "record/activity.h"

#include <inttypes.h>

static int world_peer_of(const struct record_head *head, const struct activity *activity,
                         const struct seen_call *call)
{
    if (call->comm != 0 && call->peer == head->any_source)
        return PEER_ANY;
    if (call->comm == head->world)
        return call->peer >= 0 && call->peer < head->ranks ? call->peer : PEER_NONE;
    int translated = activity->translated_call == call->mark ? activity->world_peer : PEER_NONE;
    return activity->translated_call == call->mark && translated < head->ranks ? translated
                                                                               : PEER_NONE;
}

bool activity_see(const struct record_head *head, int thread, struct cycle_scale scale,
                  struct seen_call *call)
{
    const struct activity *activity = &head->activities[thread];
    /* A thread that makes short calls may be in the next one before it has been read. */
    for (int tries = 0; tries < 8; tries++) {
        uint64_t began = activity->began;
        unsigned word = activity->call;
        *call = (struct seen_call){.function = (int)(word % ACTIVITY_BY_CLOCK) - 1,
                                   .site = word >> ACTIVITY_SITE_SHIFT,
                                   .comm = activity->comm.wide,
                                   .peer = activity->peer,
                                   .mark = began};
        if (activity->call != word || activity->began != began)
            continue;
        call->began = word & ACTIVITY_BY_CLOCK ? began : cycles_on_scale(scale, began);
        call->world_peer = world_peer_of(head, activity, call);
        return call->function >= 0 && call->began > 0;
    }
    return false;
}

uint64_t activity_time_under_way(uint64_t overlap, const struct seen_call *serial, uint64_t now)
{
    return (overlap >= OVERLAP_ONE_THREAD ? overlap_time_since(overlap, now) : 0) +
           (serial && now > serial->began ? now - serial->began : 0);
}

const char *activity_word_for_peer(int world_peer)
{
    return world_peer == PEER_ANY ? "any" : world_peer == PEER_OUTSIDE ? "outside" : NULL;
}

void activity_print_call(const char *function, int world_peer, uint64_t nanoseconds,
                         struct text *text)
{
    text_append(text, "%s\t", function);
    if (world_peer >= 0)
        text_append(text, "%d", world_peer);
    else if (activity_word_for_peer(world_peer))
        text_append(text, "%s", activity_word_for_peer(world_peer));
    text_append(text, "\t%" PRIu64 "\n", nanoseconds);
}
