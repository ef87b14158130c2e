/* What a rank has sent to, put to and got from each other. */
#include "modules/module.h"
#include "common/cvar_names.h"
#include "common/log.h"
#include "modules/peers/merge.h"
#include "modules/peers/peers.h"
#include "modules/peers/variables.h"
#include "record/pages.h"
#include "record/record.h"

#include <sys/param.h>

static struct {
    struct peer_slot *slots; /* in the record. At the end, all peers go into the sample instead. */
    int slot_count;
    bool has_ended, is_lost;
    const int *host_of; /* at the end, if traffic goes by host */
    int host_count;
} state;

static void start(struct job *job)
{
    if (state.slots)
        return;
    int count = MIN(job->size, MAX(job->rank_limit, DEFAULT_RANK_LIMIT));
    state.slots = job->is_live ? record_add_table((size_t)count * sizeof *state.slots) : NULL;
    state.slot_count = state.slots ? count : 0;
    peers_use_table(state.slots, state.slot_count);
}

static void count_pairs(uintptr_t world_rank, void *peer, void *pairs)
{
    (void)world_rank;
    for (enum flow flow = 0; flow < FLOWS; flow++)
        *(int64_t *)pairs += ((const struct peer *)peer)->flows[flow].messages > 0;
}

static void end(const struct job *job)
{
    int64_t pairs = 0;
    peers_visit(count_pairs, &pairs);
    team_reduce(job->team, &pairs, 1, TEAM_SUM);
    bool is_by_host = traffic_goes_by_host(job->size, job->rank_limit, pairs);
    state.has_ended = true;
    state.slot_count = 0;
    if (is_by_host && job->hosts) {
        state.host_of = job->hosts->node_of;
        state.host_count = job->hosts->nodes;
    }
    state.is_lost = job_is_condensed(job) && !job->hosts;
    if (state.is_lost)
        log_once_per_job("the traffic is lost: the ranks do not know their hosts");
}

static int end_at(int world_rank)
{
    return state.host_of ? state.host_of[world_rank] : world_rank;
}

static void sample_peer(uintptr_t world_rank, void *counters, void *part)
{
    if ((uintptr_t)counters - (uintptr_t)state.slots <
        (size_t)state.slot_count * sizeof *state.slots)
        return;
    const struct peer *peer = counters;
    for (enum flow flow = 0; flow < FLOWS; flow++) {
        uint64_t bytes = pvarium_load(&peer->flows[flow].bytes),
                 messages = pvarium_load(&peer->flows[flow].messages);
        if (messages > 0)
            traffic_cell_put(part, (struct traffic_cell){flow, end_at(record_head.rank),
                                                         end_at((int)world_rank), messages, bytes});
    }
}

static void sample(struct buffer *part)
{
    if (state.is_lost)
        return;
    buffer_put_number(part, record_offset_of(state.slots));
    buffer_put_int(part, state.slot_count);
    buffer_put_number(part, state.has_ended);
    buffer_put_int(part, state.host_count);
    peers_visit(sample_peer, part);
}

const struct module peers_module = {
    .tables = {&peers_table}, .start = start, .end = end, .sample = sample};
