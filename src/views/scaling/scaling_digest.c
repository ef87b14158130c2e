#include "profile/dump/json_values.h"
#include "views/report/digest.h"
#include "views/scaling/scaling.h"

enum {
    TOP_SITES = 10
};

static const double least_growth = 0.001;

static struct human share_at(const json_t *object, const char *key)
{
    return human_share(json_number_at(object, key), json_is_number(json_object_get(object, key)));
}

static void section_of_runs(const json_t *study, json_t *digest)
{
    bool is_weak = strcmp(json_string_at(study, "scaling"), "weak") == 0;
    json_t *section =
        digest_add_section(digest, is_weak ? "Weak scaling" : "Strong scaling", "rrrrrrrr",
                           "ranks|time|speedup|scaling|parallel|balance|communication|compute");
    const json_t *runs = json_object_get(study, "runs"), *run;
    size_t index;
    json_array_foreach(runs, index, run) {
        const json_t *efficiency = json_object_get(run, "efficiency");
        char speedup[32];
        snprintf(speedup, sizeof speedup, json_number_at(run, "speedup") < 1e6 ? "%.2f" : "%.3g",
                 json_number_at(run, "speedup"));
        SECTION_ADD_ROW(
            section, human_rank((int)json_number_at(run, "ranks")).text,
            human_seconds(json_number_at(run, "seconds")).text, speedup,
            share_at(run, "scaling_efficiency").text, share_at(efficiency, "parallel").text,
            share_at(efficiency, "load_balance").text, share_at(efficiency, "communication").text,
            share_at(run, "computation_scaling").text);
    }
    section_add_note(section, phrase("Speedup, scaling and compute are against the first run. "
                                     "Compute falls if the time outside MPI, %s, grows.",
                                     is_weak ? "for each rank" : "summed over the ranks"));
}

static struct human seconds_in(const json_t *site, size_t run)
{
    const json_t *seconds = json_array_get(json_object_get(site, "seconds"), run);
    return json_is_number(seconds) ? human_seconds(json_number_value(seconds))
                                   : (struct human){"-"};
}

static void section_of_growth(const json_t *study, json_t *digest)
{
    const json_t *runs = json_object_get(study, "runs"),
                 *sites = json_object_get(study, "call_sites"), *site;
    if (json_number_at(json_array_get(sites, 0), "growth") < least_growth)
        return;
    size_t last = json_array_size(runs) - 1;
    char heads[128];
    snprintf(heads, sizeof heads, "function|on %.0f|on %.0f|growth|where",
             json_number_at(json_array_get(runs, 0), "ranks"),
             json_number_at(json_array_get(runs, last), "ranks"));
    json_t *section = digest_add_section(digest, "Call sites that grow fastest", "lrrrd", heads);
    for (size_t i = 0; i < TOP_SITES && (site = json_array_get(sites, i)) &&
                       json_number_at(site, "growth") >= least_growth;
         i++)
        SECTION_ADD_ROW(section, json_string_at(site, "function"), seconds_in(site, 0).text,
                        seconds_in(site, last).text, share_at(site, "growth").text,
                        json_string_at(site, "site"));
    section_add_note(
        section,
        phrase("Times are those of the mean rank. Growth is the rise in their share of the job."));
}

json_t *scaling_digest(const json_t *study)
{
    json_t *digest = digest_create();
    section_of_runs(study, digest);
    section_of_growth(study, digest);
    return digest;
}
