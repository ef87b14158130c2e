#include "modules/sites/outside/report.h"

#include "profile/dump/json_values.h"
#include "views/report/row_cells.h"

enum {
    TOP_SITES = 10
};

void section_of_sites(const struct dump *dump, json_t *digest)
{
    if (json_array_size(report_rows(dump, "call_sites")) == 0)
        return;
    json_t *section =
        digest_add_section(digest, "Top call sites", "lrrrrrrd",
                           "function|time|share|waiting|calls|size|most, on rank|where");
    const json_t *sites = report_rows(dump, "call_sites"), *site;
    const char *without_lines = NULL;
    bool has_sampled = false;
    double whole = report_whole_seconds(dump);
    size_t shown = digest_most_rows(digest, TOP_SITES);
    for (size_t i = 0; i < shown && (site = json_array_get(sites, i)); i++) {
        double seconds = json_number_at(site, "seconds");
        bool is_sampled = json_number_at(site, "sampled_seconds") > 0;
        has_sampled |= is_sampled;
        char time[32];
        text_append(&TEXT_IN(time), "%s%s", is_sampled ? "~" : "", human_seconds(seconds).text);
        SECTION_ADD_ROW(
            section, json_string_at(site, "function"), time, human_share(seconds, whole).text,
            json_object_get(site, "wait_seconds")
                ? human_seconds(json_number_at(site, "wait_seconds")).text
                : "-",
            human_count(json_number_at(site, "calls")).text, human_bytes_per_call(site).text,
            words_for_most(site, "seconds").text, words_for_whereabouts(site).text);
        if (!without_lines && *json_string_at(site, "object") && !json_object_get(site, "line"))
            without_lines = basename(json_string_at(site, "object"));
    }
    section_add_note(section,
                     phrase("Times are sums over all ranks. The waiting in them is an estimate."));
    if (json_object_get(dump->root, "snapshot") && dump->since == 0)
        section_add_note(section, phrase("A call that was under way has no time here yet."));
    if (has_sampled)
        section_add_note(section, phrase("A time with ~ comes from a random sample of the calls."));
    section_note_omissions(section, dump, "call_sites", shown);
    if (without_lines)
        section_add_note(section, phrase("For lines, build %.200s with -g or install its debug "
                                         "package, and run the job again.",
                                         without_lines));
}
