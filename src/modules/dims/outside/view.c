/* MPI_Dims_create in the summary and the report. */
#include "common/array.h"
#include "common/log.h"
#include "modules/dims/outside/findings.h"
#include "profile/dump/module_view.h"
#include "views/report/figures.h"

static void section_of_dims(const struct dump *dump, json_t *digest)
{
    static const struct {
        const char *pvar, *phase;
    } phases[] = {{"dims_fact", "factoring"},
                  {"dims_basefact", "first guess"},
                  {"dims_getdivs", "listing divisors"},
                  {"dims_sort", "sorting them"},
                  {"dims_bal", "balancing"},
                  {"dims_div", "  of which dividing"}};
    json_t *section =
        digest_add_section(digest, "Phases of MPI_Dims_create", "lrr", "phase|time|per call");
    double calls = figure_named(dump, "dims_calls");
    for (int i = 0; calls > 0 && i < ARRAY_LENGTH(phases); i++) {
        double seconds = figure_named(dump, phases[i].pvar);
        SECTION_ADD_ROW(section, phases[i].phase, human_seconds(seconds).text,
                        human_seconds(seconds / calls).text);
    }
    if (calls > 0)
        section_add_note(section, phrase("Calls: %s. Steps of the search: %s. Branches cut: %s.",
                                         human_count(calls).text,
                                         human_count(figure_named(dump, "dims_optbalcalls")).text,
                                         human_count(figure_named(dump, "dims_npruned")).text));
}

static void summarize(const struct dump *dump)
{
    size_t calls = (size_t)figure_named(dump, "dims_calls");
    double seconds = figure_named(dump, "dims_fact") + figure_named(dump, "dims_basefact") +
                     figure_named(dump, "dims_getdivs") + figure_named(dump, "dims_sort") +
                     figure_named(dump, "dims_bal");
    if (calls > 0)
        log_message("%-9s %zu call%s of MPI_Dims_create, %.1f us of search", "dims:", calls,
                    text_plural(calls), seconds * 1e6);
    size_t worse = (size_t)figure_named(dump, "dims_host_unbalanced");
    const char *grids = dump_pvar_first_text(dump_own_pvar(dump, "dims_host_grids"));
    if (worse > 0 && grids)
        log_message(
            "%-9s the MPI library's grid was worse in %zu call%s: %s (PVARIUM_DIMS_ENGINE=own)", "",
            worse, text_plural(worse), grids);
}

static const struct report_part report[] = {{find_lopsided_grid, FINDING_OF_LAYOUT, false},
                                            {section_of_dims, SECTION_OF_ALGORITHMS, false},
                                            {0}};

const struct module_view dims_view = {.summarize = summarize, .report = report};
