#include "views/summary/summary_digest.h"

#include "common/human.h"
#include "profile/dump/json_values.h"
#include "views/report/digest.h"
#include "views/report/phrases.h"

#include <stdio.h>

enum {
    MOST_ROWS = 15
};

static struct human hours(double core_hours)
{
    struct human human;
    snprintf(human.text, sizeof human.text, core_hours >= 100 ? "%.0f" : "%.3g", core_hours);
    return human;
}

static struct human count_at(const json_t *row, const char *key)
{
    struct human human;
    snprintf(human.text, sizeof human.text, "%.0f", json_number_at(row, key));
    return human;
}

static struct human share_in_mpi(const json_t *row)
{
    return json_is_number(json_object_get(row, "mpi_share"))
               ? human_share(json_number_at(row, "mpi_share"), 1)
               : (struct human){"-"};
}

static json_t *add_table(json_t *digest, const json_t *summary, const char *key, const char *title,
                         const char *head)
{
    const json_t *rows = json_object_get(summary, key);
    bool has_calls = json_object_get(json_array_get(rows, 0), "calls"),
         has_stakes = json_object_get(json_array_get(rows, 0), "core_hours_at_stake");
    char heads[128];
    snprintf(heads, sizeof heads, "%s|jobs|core-hours|of all|%s", head,
             has_calls    ? "calls"
             : has_stakes ? "at stake"
                          : "in MPI");
    json_t *section = digest_add_section(digest, title, "lrrrr", heads);
    for (size_t i = 0; i < json_array_size(rows) && i < MOST_ROWS; i++) {
        const json_t *row = json_array_get(rows, i);
        SECTION_ADD_ROW(
            section, json_string_at(row, "name"), count_at(row, "jobs").text,
            hours(json_number_at(row, "core_hours")).text,
            human_share(json_number_at(row, "core_hours"), json_number_at(summary, "core_hours"))
                .text,
            (has_calls    ? count_at(row, "calls")
             : has_stakes ? hours(json_number_at(row, "core_hours_at_stake"))
                          : share_in_mpi(row))
                .text);
    }
    if (json_array_size(rows) > MOST_ROWS)
        section_add_note(section, phrase("There are %zu more, which --json lists.",
                                         json_array_size(rows) - MOST_ROWS));
    section_explain_if_empty(section, "None.");
    return section;
}

json_t *summary_digest(const json_t *summary)
{
    json_t *digest = digest_create(), *all = digest_add_section(digest, "All jobs", "ll", NULL);
    SECTION_ADD_ROW(all, "jobs", count_at(summary, "jobs").text);
    SECTION_ADD_ROW(all, "core-hours", hours(json_number_at(summary, "core_hours")).text);
    SECTION_ADD_ROW(all, "in MPI", share_in_mpi(summary).text);
    if (json_number_at(summary, "skipped") > 0)
        SECTION_ADD_ROW(all, "skipped files", count_at(summary, "skipped").text);
    char title[32];
    snprintf(title, sizeof title, "By %s", json_string_at(summary, "by"));
    add_table(digest, summary, "groups", title, json_string_at(summary, "by"));
    add_table(digest, summary, "functions", "MPI functions", "function");
    add_table(digest, summary, "libraries", "MPI libraries", "library");
    add_table(digest, summary, "transports", "Transports", "method");
    add_table(digest, summary, "endings", "How jobs ended", "ended");
    section_add_note(
        add_table(digest, summary, "findings", "Findings", "finding"),
        phrase("These are the core-hours of the jobs that have a finding, and those that it "
               "costs them. pvarium report explains each job's."));
    return digest;
}
