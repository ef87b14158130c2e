/* The report's table of the algorithms that were chosen. */
#include "common/array.h"
#include "modules/collectives/names.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "views/report/digest.h"
#include "views/report/figures.h"

#include <string.h>

struct collective_names {
    const char *function, *prefix;
};

#define NAMES(function, name, ...) {"MPI_" #function, "coll_" #name "_"},
static const struct collective_names collectives[] = {EACH_COLLECTIVE(NAMES, )};

/* A name that begins with another's comes after it. */
static const struct collective_names *collective_of(const json_t *pvar)
{
    const char *name = json_string_at(pvar, "name");
    if (!counts_algorithm(json_string_at(pvar, "provider"), name))
        return NULL;
    for (int i = ARRAY_LENGTH(collectives) - 1; i >= 0; i--)
        if (text_begins_with(name, collectives[i].prefix))
            return &collectives[i];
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
    json_array_foreach(dump->pvars, index, pvar) {
        const struct collective_names *collective = collective_of(pvar);
        double calls = dump_pvar_figure(pvar, "sum");
        if (!collective || calls <= 0)
            continue;
        totals[collective - collectives] += calls;
        has_own |= strcmp(json_string_at(pvar, "name") + strlen(collective->prefix), "host") != 0;
    }
    json_array_foreach(dump->pvars, index, pvar) {
        const struct collective_names *collective = collective_of(pvar);
        double calls = dump_pvar_figure(pvar, "sum");
        if (has_own && collective && calls > 0)
            SECTION_ADD_ROW(section, collective->function,
                            json_string_at(pvar, "name") + strlen(collective->prefix),
                            human_count(calls).text,
                            human_share(calls, totals[collective - collectives]).text);
    }
}

static const struct report_part report[] = {{section_of_collectives, SECTION_OF_ALGORITHMS, false},
                                            {0}};

const struct module_view collectives_view = {.report = report};
