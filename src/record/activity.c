#include "record/activity.h"
#include "include/pvarium.h"

#include <inttypes.h>

enum {
    LONGEST_PAUSE = 1200000000 /* between two tests of a loop, in nanoseconds */
};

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
        uint64_t word = activity->call;
        *call = (struct seen_call){.function = (int)(word % ACTIVITY_BY_CLOCK) - 1,
                                   .site = activity_site(word),
                                   .request_site = activity_request_site(word),
                                   .tag = activity->tag,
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

bool activity_see_polling(const struct record_head *head, int thread, uint64_t now,
                          struct seen_call *call)
{
    const struct polling *polling = &head->activities[thread].polling;
    uint64_t since = pvarium_load(&polling->since);
    uint64_t word = pvarium_load(&polling->call);
    if (since == 0 || word % ACTIVITY_BY_CLOCK == 0 ||
        pvarium_load(&polling->counted) + LONGEST_PAUSE < now)
        return false;
    *call = (struct seen_call){.function = (int)(word % ACTIVITY_BY_CLOCK) - 1,
                               .site = activity_site(word),
                               .request_site = activity_request_site(word),
                               .tag = pvarium_load(&polling->tag),
                               .comm = pvarium_load(&polling->comm),
                               .peer = pvarium_load(&polling->peer),
                               .mark = since,
                               .began = since};
    call->world_peer = world_peer_of(head, &head->activities[thread], call);
    return true;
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
