#include "views/report/report.h"

#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "views/report/findings.h"
#include "views/report/sections.h"
#include "views/report/stakes.h"
#include "views/report/verdict.h"

/* What belongs to no module. */
static const struct report_part own_parts[] = {
    {find_deadlock, FINDING_OF_FAILURE, false},
    {find_incomplete_job, FINDING_OF_FAILURE, false},
    {find_differing_cvars, FINDING_OF_SETTINGS, false},
    {section_of_job, SECTION_OF_JOB, true},
    {section_of_libraries, SECTION_OF_VARIABLES, false},
    {section_of_changed_cvars, SECTION_OF_VARIABLES, false},
    {0}};

static void add_parts(const struct report_part *parts, enum report_place place,
                      const struct dump *dump, json_t *digest)
{
    for (; parts && parts->add; parts++)
        if (parts->place == place && (!dump->region || parts->is_also_for_regions))
            parts->add(dump, digest);
}

/* Then all time is lost to that, and nothing else can be told from it. */
static bool has_deadlock(const json_t *digest)
{
    return strcmp(json_string_at(json_array_get(json_object_get(digest, "findings"), 0), "id"),
                  "deadlock") == 0;
}

static void drop_empty_sections(json_t *sections)
{
    for (size_t index = json_array_size(sections); index-- > 0;) {
        const json_t *section = json_array_get(sections, index);
        if (json_array_size(json_object_get(section, "rows")) +
                json_array_size(json_object_get(section, "notes")) ==
            0)
            json_array_remove(sections, index);
    }
}

static json_t *digest_up_to(enum report_place end, const struct dump *dump, bool shows_all)
{
    json_t *digest = digest_create();
    json_object_set_new(digest, "all", json_boolean(shows_all));
    struct time_split split = time_split_of(dump);
    stakes_begin(digest, &split);
    for (enum report_place place = FINDING_OF_FAILURE; place < end; place++) {
        if (place > FINDING_OF_FAILURE && place < SECTION_OF_SITES && has_deadlock(digest))
            continue;
        add_parts(own_parts, place, dump, digest);
        for (const struct module_view *const *module = module_views; *module; module++)
            add_parts((*module)->report, place, dump, digest);
    }
    stakes_end(digest);
    verdict_add(dump, &split, digest);
    drop_empty_sections(json_object_get(digest, "sections"));
    json_object_del(digest, "all");
    return digest;
}

json_t *report_digest(const struct dump *dump, bool shows_all)
{
    return digest_up_to(REPORT_PLACES, dump, shows_all);
}

json_t *report_findings(const struct dump *dump)
{
    return digest_up_to(SECTION_OF_SITES, dump, false);
}

json_t *report_as_json(const struct dump *dump, bool shows_all)
{
    json_t *report = json_pack("{s:s}", "schema", "pvarium-report/1"),
           *digest = digest_up_to(SECTION_OF_SITES, dump, shows_all), *finding;
    size_t index;
    json_array_foreach(json_object_get(digest, "findings"), index, finding)
        json_object_del(finding, "stake");
    for (const char *const *key =
             (const char *[]){"verdict", "healthy", "efficiency", "time", "findings", NULL};
         *key; key++)
        if (json_object_get(digest, *key))
            json_object_set(report, *key, json_object_get(digest, *key));
    json_decref(digest);
    return report;
}
