/* Makes the figures of ranks that never ran, for tests and benchmarks of the merge. */
#ifndef PVARIUM_TOOLS_UNIT_SIMULATED_H
#define PVARIUM_TOOLS_UNIT_SIMULATED_H

#include "common/memory.h"
#include "modules/transport/links.h"
#include "modules/transport/merge.h"
#include "profile/profile.h"

#include <stddef.h>
#include <sys/param.h>

/* Only its name is required. It lasts as long as the arena. */
static inline const struct variable *simulated_variable(struct variable described,
                                                        struct arena *arena)
{
    const char **texts[] = {&described.var_class,  &described.scope,    &described.type,
                            &described.bind,       &described.provider, &described.unit,
                            &described.description};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        *texts[i] = *texts[i] ? *texts[i] : "";
    struct buffer buffer = {0};
    buffer_end_bytes(&buffer, variable_begin(&buffer, &described));
    struct cursor encoded = cursor_over(arena_copy(arena, buffer_bytes(&buffer)));
    buffer_clear(&buffer);
    struct variable *variable = arena_take(arena, sizeof *variable);
    memory_check(variable_decode(cursor_bytes(&encoded), variable));
    return variable;
}

static inline struct job_facts simulated_facts(int ranks)
{
    static const char command[] = "simulated";
    return (struct job_facts){.ranks = ranks,
                              .id = "",
                              .account = "",
                              .mpi = "simulated",
                              .command = {command, sizeof command}};
}

/* The rank has the pvar "p" and the cvar "c" with this reading, or no variable if it is empty. */
static inline void simulated_add_rank(struct profile *profile, int rank, struct bytes reading)
{
    struct rank_value items[] = {
        {simulated_variable((struct variable){.name = "p", .var_class = "level"}, &profile->arena),
         reading},
        {simulated_variable((struct variable){.name = "c"}, &profile->arena), reading}};
    const struct rank_values values = {
        .rank = rank, .job = profile->job, .items = items, .count = reading.size > 0 ? 2 : 0};
    profile_add_rank(profile, &values, rank_time_of(&values), (struct job_time){0});
}

static inline void simulated_add_link(struct buffer *links, struct method method,
                                      const struct rangeset *hosts)
{
    links_put_method(links, &method);
    buffer_put_ranges(links, hosts);
}

/* The transport's part of a rank, in a job whose hosts have `per_host` consecutive ranks. */
static inline void simulated_put_transport(struct buffer *part, int rank, int ranks, int per_host,
                                           struct bytes links)
{
    int host = rank / per_host;
    char name[32];
    text_append(&TEXT_IN(name), "node-%05d", host);
    transport_put_host(part, &(struct host_entry){.host = host,
                                                  .host_count = (ranks + per_host - 1) / per_host,
                                                  .name = name,
                                                  .layer = "ucx",
                                                  .reporters = 1});
    struct range of_host = {host * per_host, MIN((host + 1) * per_host, ranks) - 1};
    buffer_put_ranges(part, &(struct rangeset){&of_host, 1});
    buffer_put_int(part, rank);
    buffer_put_bytes(part, links);
}

/* What a rank samples that has used two communicators of all ranks. */
static inline void simulated_put_communicators(struct buffer *part, int ranks)
{
    char members[32];
    text_append(&TEXT_IN(members), "0-%d", ranks - 1);
    buffer_put_number(part, false);
    buffer_put_number(part, 2);
    size_t beginning = buffer_begin_bytes(part);
    buffer_put_string(part, "");
    buffer_put_int(part, ranks);
    buffer_put_string(part, "strided");
    buffer_put_string(part, members);
    buffer_put_int(part, 0);
    buffer_put_number(part, false);
    buffer_end_bytes(part, beginning);
}

/* Rewinds the part. */
static inline void simulated_add_part(struct profile *profile, const struct module_merge *module,
                                      struct buffer *part)
{
    struct bytes parts[MOST_MERGES] = {0};
    parts[module_merge_place(module)] = buffer_bytes(part);
    memory_check(profile_add_parts(profile, parts));
    buffer_rewind(part);
}

/* As a message up the tree would. It clears the child. */
static inline void simulated_send(struct profile *child, struct profile *parent)
{
    struct buffer message = {0};
    profile_put(&message, child);
    profile_clear(child);
    memory_check(profile_merge(parent, buffer_bytes(&message)));
    buffer_clear(&message);
}

#endif
