#include "runtime/recorder/gathering.h"

#include <setjmp.h>

struct gathered {
    struct profile profile;
    bool is_lost;

    /* What the next step takes. */
    struct bytes later;
    const struct bytes *parts;
    const struct rank_values *values;
    struct job_time time;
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
    team_gather(job->team, (struct gathering){merge, encode, &gathered});
    if (job->team.place == 0)
        encode(encoded, &gathered);
    profile_clear(&gathered.profile);
}

/* The most that any rank has. */
static struct job_time agree_on_time(struct team team, const struct rank_values *values)
{
    struct job_time own = values ? job_time_of(rank_time_of(values)) : (struct job_time){0};
    int64_t negated[] = {(int64_t)(own.elapsed * -1e9), (int64_t)(own.counted * -1e9)};
    team_reduce(team, negated, 2, TEAM_LEAST);
    return (struct job_time){(double)negated[0] / -1e9, (double)negated[1] / -1e9};
}

void gather_values(const struct job *job, const struct rank_values *values, struct buffer *encoded)
{
    struct gathered gathered = {.parts = values ? values->parts : NULL, .values = values};
    if (job_is_condensed(job))
        gathered.time = agree_on_time(job->team, values);
    gather(job, gathered, encoded);
}

void gather_part(const struct job *job, const struct module_merge *module, struct bytes part,
                 struct buffer *encoded)
{
    struct bytes parts[MOST_MERGES] = {0};
    parts[module_merge_place(module)] = part;
    gather(job, (struct gathered){.parts = parts}, encoded);
}
