#include "profile/profile.h"

#include "common/array.h"
#include "common/cvar_names.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

/* Programs of several versions may meet in one launch. */
#define PROFILE_MAGIC "pvarium-profile/1"

/* Ranks mostly list their variables in the same order, so a search begins after the last find. It
 * leaves out those that the ranks at hand have added themselves. */
struct search {
    int next, end;
};

static bool is_same(const struct variable *a, const struct variable *b)
{
    return strcmp(a->name, b->name) == 0 && strcmp(a->var_class, b->var_class) == 0;
}

static struct merged_variable *variable_for(struct profile *profile, struct search *search,
                                            const struct variable *variable, bool is_lasting)
{
    for (int tries = 0; tries < search->end; tries++) {
        int place = (search->next + tries) % search->end;
        if (is_same(&profile->variables[place].variable, variable)) {
            search->next = place + 1;
            return &profile->variables[place];
        }
    }
    struct merged_variable *added =
        ARENA_APPEND(&profile->arena, profile->variables, profile->variable_count);
    added->variable = *variable;
    if (!is_lasting)
        variable_decode(arena_copy(&profile->arena, variable->encoded), &added->variable);
    return added;
}

static void add_change(struct profile *profile, struct change change, const struct holders *holders)
{
    int place = profile->change_count;
    while (place > 0 && profile->changes[place - 1].change.id != change.id)
        place--;
    if (place == 0) {
        change.name = arena_copy_string(&profile->arena, change.name);
        change.effect = arena_copy(&profile->arena, change.effect);
        ARENA_APPEND(&profile->arena, profile->changes, profile->change_count)->change = change;
        place = profile->change_count;
    }
    holders_add(&profile->changes[place - 1].holders, holders, false, &profile->arena);
}

static void add_job(struct profile *profile, struct job_facts job, const struct holders *reporters,
                    double seconds, double longest)
{
    if (profile->reporters.count == 0) {
        job.id = arena_copy_string(&profile->arena, job.id);
        job.account = arena_copy_string(&profile->arena, job.account);
        job.mpi = arena_copy_string(&profile->arena, job.mpi);
        job.command = arena_copy(&profile->arena, job.command);
        profile->job = job;
    }
    holders_add(&profile->reporters, reporters, false, &profile->arena);
    profile->rank_seconds += seconds;
    profile->longest_seconds = MAX(profile->longest_seconds, longest);
}

void profile_add_rank(struct profile *profile, const struct rank_values *values,
                      struct rank_time time, struct job_time job)
{
    struct range rank = {values->rank, values->rank};
    struct holders holders = holders_in(&rank);
    add_job(profile, values->job, &holders, values->seconds, values->seconds);
    struct reading dumps_all = rank_values_find(values, DUMP_ALL_CVAR);
    profile->keeps_zeros |= reading_next_bits(&dumps_all) != 0;

    struct search search = {.end = profile->variable_count};
    ARRAY_FOR_EACH(value, values->items, values->count)
        merged_variable_add(variable_for(profile, &search, value->variable, true),
                            (struct run){rank, value->reading}, profile->is_condensed,
                            &profile->arena);

    job_time_join(&job, job_time_of(time));
    profile->paused_seconds += time.paused;
    useful_time_join(&profile->useful, rank_time_useful(time, job));
    double busy = job.elapsed - rank_time_waiting(time, job);
    if (profile->is_condensed && !isnan(busy))
        distribution_add(&profile->busy, busy, rank, &profile->arena);

    for (struct cursor changes = cursor_over(values->changes); cursor_has_more(&changes);) {
        struct change change = change_take(&changes);
        if (change.outcome == OUTCOME_APPLIED)
            add_change(profile, change, &holders);
    }
}

static bool add_parts(struct profile *profile, const struct bytes parts[MOST_MERGES], int ranks)
{
    profile->ranks_of_parts += ranks;
    bool is_sound = true;
    for (int i = 0; module_merges[i]; i++) {
        if (parts[i].size == 0)
            continue;
        if (!profile->parts[i])
            profile->parts[i] = arena_take(&profile->arena, module_merges[i]->size);
        struct cursor later = cursor_over(parts[i]);
        module_merges[i]->merge(profile->parts[i], &later, &profile->arena);
        is_sound &= !later.has_failed;
    }
    return is_sound;
}

bool profile_add_parts(struct profile *profile, const struct bytes parts[MOST_MERGES])
{
    return add_parts(profile, parts, 1);
}

static void put_variable(struct buffer *buffer, struct variable variable, bool is_brief)
{
    variable.description = "";
    if (is_brief)
        buffer_end_bytes(buffer, variable_begin(buffer, &variable));
    else
        buffer_put_bytes(buffer, variable.encoded);
}

void profile_put(struct buffer *buffer, const struct profile *profile)
{
    buffer_put_string(buffer, PROFILE_MAGIC);
    buffer_put_number(buffer, profile->is_condensed);
    buffer_put_number(buffer, profile->keeps_zeros);
    job_facts_put(buffer, &profile->job);
    holders_put(buffer, &profile->reporters);
    buffer_put_double(buffer, profile->rank_seconds);
    buffer_put_double(buffer, profile->longest_seconds);
    buffer_put_double(buffer, profile->paused_seconds);
    buffer_put_double(buffer, profile->useful.ranks);
    buffer_put_double(buffer, profile->useful.sum);
    buffer_put_double(buffer, profile->useful.most);
    buffer_put_double(buffer, profile->useful.run_time);
    distribution_put(buffer, &profile->busy);
    buffer_put_int(buffer, profile->variable_count);
    for (int i = 0; i < profile->variable_count; i++) {
        put_variable(buffer, profile->variables[i].variable, profile->is_described_elsewhere);
        merged_variable_put(buffer, &profile->variables[i]);
    }
    buffer_put_int(buffer, profile->change_count);
    for (int i = 0; i < profile->change_count; i++) {
        change_put(buffer, &profile->changes[i].change);
        holders_put(buffer, &profile->changes[i].holders);
    }
    for (int i = 0; module_merges[i]; i++) {
        size_t beginning = buffer_begin_bytes(buffer);
        if (profile->parts[i])
            module_merges[i]->encode(profile->parts[i], buffer);
        buffer_end_bytes(buffer, beginning);
    }
    buffer_put_int(buffer, profile->ranks_of_parts);
}

bool profile_merge(struct profile *profile, struct bytes later)
{
    struct cursor cursor = cursor_over(later);
    if (strcmp(cursor_string(&cursor), PROFILE_MAGIC) != 0)
        return false;
    profile->is_condensed = cursor_number(&cursor);
    profile->keeps_zeros |= cursor_number(&cursor) != 0;
    struct job_facts job = job_facts_take(&cursor);
    struct holders reporters = holders_take(&cursor, &profile->arena);
    double seconds = cursor_double(&cursor), longest = cursor_double(&cursor);
    add_job(profile, job, &reporters, seconds, longest);
    profile->paused_seconds += cursor_double(&cursor);
    struct useful_time useful;
    useful.ranks = cursor_double(&cursor);
    useful.sum = cursor_double(&cursor);
    useful.most = cursor_double(&cursor);
    useful.run_time = cursor_double(&cursor);
    useful_time_join(&profile->useful, useful);
    distribution_merge(&profile->busy, &cursor, &profile->arena);

    struct search search = {.end = profile->variable_count};
    for (int count = cursor_count(&cursor); count > 0 && !cursor.has_failed; count--) {
        struct variable variable;
        cursor_require(&cursor, variable_decode(cursor_bytes(&cursor), &variable));
        merged_variable_merge(variable_for(profile, &search, &variable, false), &cursor,
                              profile->is_condensed, &profile->arena);
    }
    for (int count = cursor_count(&cursor); count > 0; count--) {
        struct change change = change_take(&cursor);
        struct holders holders = holders_take(&cursor, &profile->arena);
        add_change(profile, change, &holders);
    }
    struct bytes parts[MOST_MERGES] = {0};
    for (int i = 0; module_merges[i]; i++)
        parts[i] = cursor_bytes(&cursor);
    return add_parts(profile, parts, cursor_int(&cursor)) && !cursor.has_failed;
}

void profile_bound_parts(struct profile *profile)
{
    for (int i = 0; module_merges[i]; i++)
        if (profile->parts[i] && module_merges[i]->bound)
            module_merges[i]->bound(profile->parts[i], profile->is_condensed, &profile->arena);
}

void *profile_part(const struct profile *profile, const struct module_merge *module)
{
    return profile->parts[module_merge_place(module)];
}

void profile_clear(struct profile *profile)
{
    arena_clear(&profile->arena);
    *profile = (struct profile){0};
}
