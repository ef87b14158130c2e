#include "mpit/registry/environment.h"

#include "common/cvar_names.h"
#include "common/log.h"
#include "common/nearest.h"
#include "common/value.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/origins.h"
#include "mpit/registry/registry.h"
#include "mpit/registry/stand_in.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool parse(const struct registry_entry *cvar, const char *text,
                  struct pvarium_change *change)
{
    bool truth = false, is_understood = false;
    long long number = 0;
    switch (cvar->row.kind) {
    case PVARIUM_ROW_STRING_:
        change->string = text;
        return true;
    case PVARIUM_ROW_DOUBLE_:
        return value_parse_double(text, &change->real);
    case PVARIUM_ROW_BOOL_:
        is_understood = value_parse_boolean(text, &truth);
        number = truth;
        break;
    case PVARIUM_ROW_INT_:
        is_understood = value_parse_signed(text, &number);
        break;
    default:
        for (int i = 0; !is_understood && i < cvar->choices->count; i++) {
            is_understood = value_is_word(text, cvar->choices->items[i].name);
            number = cvar->choices->items[i].value;
        }
    }
    change->integer = number;
    return is_understood;
}

void environment_load(struct registry_entry *cvar, const char *variable)
{
    const char *text = getenv(variable);
    if (!text || value_is_blank(text) || row_class(&cvar->row) == PVARIUM_SCOPE_CONSTANT)
        return;
    struct pvarium_change change = {0};
    if (!parse(cvar, text, &change) || !cvar_takes(cvar, &change)) {
        char legal[512];
        cvar_describe_legal_values(cvar, &TEXT_IN(legal));
        log_once_per_job("ignoring %s='%.200s': it takes %s", variable, text, legal);
    } else if (cvar_set(cvar, cvar->refcount.generation, change) != PVARIUM_OK) {
        log_once_per_job("ignoring %s='%.200s': %s refuses it", variable, text, cvar->provider);
    } else {
        origins_note(cvar->row.name, ORIGIN_ENVIRONMENT);
    }
}

void environment_load_table(const struct pvarium_table *table)
{
    for (size_t i = 0; i < table->rows.count; i++) {
        struct stand_in room;
        struct registry_entry *cvar = stand_in_unless_published(table, i, &room);
        if (cvar)
            environment_load(cvar, cvar->row.name);
    }
}

/* Only near misses: a site's own PVARIUM_ROOT or the like is none of our business. */
static void report_if_mistyped(const char *assignment)
{
    enum {
        MOST_TYPOS = 2
    };
    char name[NEAREST_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(assignment, "="), assignment);
    if (registry_find(ENTRY_CVAR, name, 0) || strcmp(name, MPI_SETTING) == 0)
        return;
    struct nearest nearest = {.typed = name};
    for (int i = 0; i < registry_count(ENTRY_CVAR); i++)
        nearest_offer(&nearest, registry_entry(ENTRY_CVAR, i)->row.name);
    if (nearest.name[0] && nearest.distance <= MOST_TYPOS)
        log_once_per_job("ignoring %s in the environment: did you mean %s?", name, nearest.name);
}

void environment_report_typos(void)
{
    for (char **entry = environ; entry && *entry; entry++)
        if (strncasecmp(*entry, "PVARIUM_", strlen("PVARIUM_")) == 0)
            report_if_mistyped(*entry);
}
