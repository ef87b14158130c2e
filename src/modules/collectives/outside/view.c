/* The report's table of the algorithms that were chosen. */
#include "modules/collectives/names.h"
#include "modules/collectives/outside/findings.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "views/report/digest.h"
#include "views/report/figures.h"

#include <string.h>

/* A name that begins with another's comes after it. Returns the algorithm's name, or NULL. */
static const char *choice_of(const json_t *pvar, int *collective)
{
    const char *name = json_string_at(pvar, "name");
    if (!counts_algorithm(json_string_at(pvar, "provider"), name) ||
        dump_pvar_figure(pvar, "sum") <= 0)
        return NULL;
    for (*collective = COLLECTIVES - 1; *collective >= 0; --*collective) {
        char prefix[64];
        text_append(&TEXT_IN(prefix), "coll_%s_", collective_names[*collective].name);
        if (text_begins_with(name, prefix))
            return name + strlen(prefix);
    }
    return NULL;
}

static void section_of_collectives(const struct dump *dump, json_t *digest)
{
    json_t *section = digest_add_section(digest, "Collective choices", "llrr",
                                         "collective|algorithm|calls|share");
    double totals[COLLECTIVES] = {0};
    bool has_own = false;
    size_t index;
    const json_t *pvar;
    int collective;
    json_array_foreach(dump->pvars, index, pvar) {
        const char *algorithm = choice_of(pvar, &collective);
        if (!algorithm)
            continue;
        totals[collective] += dump_pvar_figure(pvar, "sum");
        has_own |= strcmp(algorithm, "host") != 0;
    }
    json_array_foreach(dump->pvars, index, pvar) {
        const char *algorithm = has_own ? choice_of(pvar, &collective) : NULL;
        if (!algorithm)
            continue;
        char function[64];
        text_append(&TEXT_IN(function), "MPI_%s", collective_names[collective].function);
        double calls = dump_pvar_figure(pvar, "sum");
        SECTION_ADD_ROW(section, function, algorithm, human_count(calls).text,
                        human_share(calls, totals[collective]).text);
    }
}

static const struct report_part report[] = {{find_untuned_collectives, FINDING_OF_MESSAGES, false},
                                            {section_of_collectives, SECTION_OF_ALGORITHMS, false},
                                            {0}};

const struct module_view collectives_view = {.report = report};
