#include "modules/collectives/agreement.h"

#include "common/log.h"
#include "modules/collectives/variables.h"
#include "mpi/team.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/registry.h"

#include <sys/param.h>

enum {
    MOST_CVARS = TEAM_MOST_NUMBERS / 2 - 1
};

static int list_cvars(struct registry_entry *cvars[MOST_CVARS])
{
    int count = 0;
    for (int i = 0; i < registry_count(ENTRY_CVAR) && count < MOST_CVARS; i++)
        if (registry_entry(ENTRY_CVAR, i)->table == &coll_table &&
            registry_entry(ENTRY_CVAR, i)->row.kind != PVARIUM_ROW_STRING_)
            cvars[count++] = registry_entry(ENTRY_CVAR, i);
    return count;
}

static int64_t value_of(struct registry_entry *cvar)
{
    union {
        int narrow;
        int64_t wide;
    } value = {.wide = 0};
    cvar_read(cvar, cvar->refcount.generation, &value);
    return cvar->row.source.type == PVARIUM_TYPE_INT64_ ? value.wide : value.narrow;
}

static void set(struct registry_entry *cvar, int64_t value)
{
    cvar_set(cvar, cvar->refcount.generation, (struct pvarium_change){.integer = value});
}

/* Any other cvar may bear on forced algorithms too, so it still needs a common value. */
static void settle(struct registry_entry *cvar, int64_t least)
{
    struct registry_entry *mode = registry_find(ENTRY_CVAR, COLL_MODE_CVAR, 0);
    bool forces = cvar->row.kind == PVARIUM_ROW_ENUM_ && cvar != mode;
    set(cvar, forces ? ALGORITHM_HOST : least);
    if (!forces)
        set(mode, COLL_HOST);
    log_once_per_job("the ranks differ in %s, so all use %s=host", cvar->row.name,
                     forces ? cvar->row.name : COLL_MODE_CVAR);
}

/* The first rank's hold for all, so that the file need not be on every host. */
static void share_rules(struct team team, int count)
{
    const size_t each = TEAM_MOST_NUMBERS * sizeof(int64_t) / sizeof(struct rule);
    coll_rules.count = count;
    for (size_t first = 0; first < (size_t)count; first += each)
        team_spread(team, coll_rules.items + first,
                    MIN(each, (size_t)count - first) * sizeof(struct rule), team.place == 0);
}

static int count_own_rules(struct team team)
{
    char error[512];
    if (team.place == 0 && *coll_settings.rules_path &&
        !rules_read(coll_settings.rules_path, &coll_rules, &TEXT_IN(error)))
        log_message("ignoring " RULES_CVAR ": %s", error);
    return team.place == 0 ? coll_rules.count : MOST_RULES;
}

void agreement_reach(struct team team)
{
    struct registry_entry *cvars[MOST_CVARS];
    int64_t least[TEAM_MOST_NUMBERS]; /* of the values, their negations and the rules */
    int count = list_cvars(cvars);
    for (int i = 0; i < count; i++) {
        least[i] = value_of(cvars[i]);
        least[count + i] = -least[i];
    }
    int64_t *rules = &least[count + count];
    *rules = count_own_rules(team);
    team_reduce(team, least, 2 * count + 1, TEAM_LEAST);
    share_rules(team, (int)*rules);
    for (int i = 0; i < count; i++)
        if (least[i] != -least[count + i])
            settle(cvars[i], least[i]);
}
