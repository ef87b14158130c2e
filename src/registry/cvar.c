#include "registry/cvar.h"

#include "registry/registry.h"
#include "util/log.h"
#include "util/nearest.h"
#include "util/value.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const boolean_items[] = {"false", "true"};
const struct choices boolean_choices = {"pvarium_boolean", boolean_items,
                                        ARRAY_LENGTH(boolean_items)};

static atomic_bool init_has_begun;

void cvar_fix_for_init(void)
{
    init_has_begun = true;
}

void cvar_read(const struct cvar *cvar, void *value)
{
    if (cvar->choices)
        *(int *)value = *cvar->number;
    else
        memcpy(value, cvar->string, strlen(cvar->string) + 1);
}

enum cvar_verdict cvar_write(const struct cvar *cvar, const void *value)
{
    if (cvar->fixed_by_init && init_has_begun)
        return CVAR_TOO_LATE;
    if (cvar->choices) {
        int number = *(const int *)value;
        if (number < 0 || number >= cvar->choices->count)
            return CVAR_BAD_VALUE;
        *cvar->number = number;
    } else {
        size_t length = strnlen(value, (size_t)cvar->string_size);
        if (length == (size_t)cvar->string_size)
            return CVAR_BAD_VALUE;
        memcpy(cvar->string, value, length + 1);
    }
    return CVAR_SET;
}

void cvar_follow_host(const char *host_name, int value)
{
    for (int i = 0; i < registry_count(REGISTRY_CVARS); i++) {
        const struct cvar *cvar = registry_cvar(i);
        for (int n = 0; n < ARRAY_LENGTH(cvar->follows) && cvar->follows[n]; n++)
            if (strcmp(cvar->follows[n], host_name) == 0)
                cvar_write(cvar, &(int){value != 0});
    }
}

/* Returns -1 for a text that names no choice. */
static int parse_choice(const struct choices *choices, const char *text)
{
    bool truth;
    if (choices == &boolean_choices)
        return value_parse_boolean(text, &truth) ? truth : -1;
    for (int i = 0; i < choices->count; i++)
        if (value_is_word(text, choices->items[i]))
            return i;
    return -1;
}

static void describe_legal_values(const struct cvar *cvar, struct text *text)
{
    if (!cvar->choices)
        text_append(text, "at most %d bytes", cvar->string_size - 1);
    else if (cvar->choices == &boolean_choices)
        text_append(text, VALUE_BOOLEAN_WORDS);
    else
        for (int i = 0; i < cvar->choices->count; i++)
            text_append(text, "%s%s", i > 0 ? ", " : "one of ", cvar->choices->items[i]);
}

static void load_variable(const struct cvar *cvar, const char *name)
{
    const char *value = getenv(name);
    if (!value || value_is_blank(value))
        return;
    int number = cvar->choices ? parse_choice(cvar->choices, value) : 0;
    if (cvar_write(cvar, cvar->choices ? (const void *)&number : value) == CVAR_SET)
        return;
    char legal[256];
    describe_legal_values(cvar, &TEXT_IN(legal));
    log_once_per_job("ignoring %s='%.200s': it takes %s", name, value, legal);
}

/* Only near misses: a site's own PVARIUM_ROOT or the like is none of our business. */
static void report_if_mistyped(const char *assignment)
{
    enum {
        MOST_SLIPS = 2
    };
    char name[NEAREST_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(assignment, "="), assignment);
    if (registry_find(REGISTRY_CVARS, name) >= 0)
        return;
    struct nearest nearest = {.typed = name};
    for (int i = 0; i < registry_count(REGISTRY_CVARS); i++)
        nearest_offer(&nearest, registry_cvar(i)->name);
    if (nearest.distance <= MOST_SLIPS)
        log_once_per_job("ignoring %s in the environment: did you mean %s?", name, nearest.name);
}

void cvar_load_environment(void)
{
    for (int i = 0; i < registry_count(REGISTRY_CVARS); i++) {
        const struct cvar *cvar = registry_cvar(i);
        for (int n = 0; n < ARRAY_LENGTH(cvar->follows) && cvar->follows[n]; n++)
            load_variable(cvar, cvar->follows[n]);
        load_variable(cvar, cvar->name);
    }
    for (char **entry = environ; entry && *entry; entry++)
        if (strncasecmp(*entry, "PVARIUM_", strlen("PVARIUM_")) == 0)
            report_if_mistyped(*entry);
}
