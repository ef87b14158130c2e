#include "runtime/recorder/gathering.h"
#include "common/array.h"
#include "common/hash.h"

#include <setjmp.h>

struct gathered {
    struct profile profile;
    bool is_lost;

    /* What the next step takes. */
    struct bytes later;
    const struct bytes *parts;
    const struct rank_values *values;
    struct job_time time;
    bool have_same_variables; /* all ranks */
};

static void attempt(struct gathered *gathered, bool (*step)(struct gathered *))
{
    jmp_buf escape;
    gathered->profile.arena.escape = &escape;
    if (setjmp(escape) != 0 || gathered->is_lost || !step(gathered))
        gathered->is_lost = true;
    gathered->profile.arena.escape = NULL;
}

static bool merge_later(struct gathered *gathered)
{
    return gathered->later.size == 0 || profile_merge(&gathered->profile, gathered->later);
}

static bool add_parts(struct gathered *gathered)
{
    return !gathered->parts || profile_add_parts(&gathered->profile, gathered->parts);
}

static bool bound_parts(struct gathered *gathered)
{
    profile_bound_parts(&gathered->profile);
    return true;
}

static bool add_rank(struct gathered *gathered)
{
    if (gathered->values)
        profile_add_rank(&gathered->profile, gathered->values, rank_time_of(gathered->values),
                         gathered->time);
    return true;
}

static void merge(struct bytes later, void *context)
{
    struct gathered *gathered = context;
    gathered->later = later;
    attempt(gathered, merge_later);
}

static void encode(struct buffer *buffer, void *context)
{
    const struct gathered *gathered = context;
    if (!gathered->is_lost)
        profile_put(buffer, &gathered->profile);
}

static void begin(struct gathered *gathered, const struct job *job)
{
    profile_clear(&gathered->profile);
    gathered->profile.is_condensed = job_is_condensed(job);
    gathered->profile.job.ranks = job->size;
    gathered->is_lost = false;
}

/* Only a host's first rank has all its parts, and can bound them. Ranks of a host need not be
 * neighbours, so that takes a tree of its own. */
static void gather_parts_on_host(struct gathered *gathered, const struct job *job)
{
    int rank = job->team.place, host = job->hosts->node_of[rank];
    struct team team = {job->team.comm, layout_members(job->hosts, host),
                        layout_node_size(job->hosts, host), layout_offset_of(job->hosts, rank)};
    team_gather(team, (struct gathering){merge, encode, gathered});
    if (team.place == 0)
        attempt(gathered, bound_parts);
    if (team.place > 0 || gathered->is_lost)
        begin(gathered, job);
}

static void gather(const struct job *job, struct gathered gathered, struct buffer *encoded)
{
    begin(&gathered, job);
    attempt(&gathered, add_parts);
    if (job->hosts && job->team.size == job->size)
        gather_parts_on_host(&gathered, job);
    attempt(&gathered, add_rank);
    gathered.profile.is_described_elsewhere = gathered.have_same_variables && job->team.place > 0;
    team_gather(job->team, (struct gathering){merge, encode, &gathered});
    /* A sender that went on to MPI_Finalize would close its connection under a long message, on
     * which libfabric's ofi_rxm crashes. */
    team_all_agree(job->team, true);
    if (job->team.place == 0)
        encode(encoded, &gathered);
    profile_clear(&gathered.profile);
}

static int64_t fingerprint_of(const struct rank_values *values)
{
    uint64_t hash = HASH_START;
    for (int i = 0; values && i < values->count; i++)
        hash = hash_add(hash, values->items[i].variable->encoded.data,
                        values->items[i].variable->encoded.size);
    return (int64_t)(hash >> 1);
}

void gather_values(const struct job *job, const struct rank_values *values, struct buffer *encoded)
{
    struct job_time own = values ? job_time_of(rank_time_of(values)) : (struct job_time){0};
    int64_t fingerprint = fingerprint_of(values);
    /* The least of a negated number is the most of the number. */
    int64_t least[] = {(int64_t)(own.elapsed * -1e9), (int64_t)(own.counted * -1e9), fingerprint,
                       -fingerprint};
    team_reduce(job->team, least, ARRAY_LENGTH(least), TEAM_LEAST);
    gather(job,
           (struct gathered){.parts = values ? values->parts : NULL,
                             .values = values,
                             .time = {(double)least[0] / -1e9, (double)least[1] / -1e9},
                             .have_same_variables = least[2] == -least[3]},
           encoded);
}

void gather_part(const struct job *job, const struct module_merge *module, struct bytes part,
                 struct buffer *encoded)
{
    struct bytes parts[MOST_MERGES] = {0};
    parts[module_merge_place(module)] = part;
    gather(job, (struct gathered){.parts = parts}, encoded);
}
