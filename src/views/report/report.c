#include "views/report/report.h"

#include "profile/dump/module_view.h"
#include "views/report/findings.h"
#include "views/report/sections.h"

/* What belongs to no module. */
static const struct report_part own_parts[] = {
    {FINDING_OF_FAILURE, find_incomplete_job, false},
    {FINDING_OF_SETTINGS, find_differing_cvars, false},
    {SECTION_OF_JOB, section_of_job, true},
    {SECTION_OF_VARIABLES, section_of_libraries, false},
    {SECTION_OF_VARIABLES, section_of_changed_cvars, false},
    {0}};

static void add_parts(const struct report_part *parts, enum report_place place,
                      const struct dump *dump, json_t *digest)
{
    for (; parts && parts->add; parts++)
        if (parts->place == place && (!dump->region || parts->is_also_for_regions))
            parts->add(dump, digest);
}

static json_t *digest_up_to(enum report_place end, const struct dump *dump, bool shows_all)
{
    json_t *digest = digest_create();
    json_object_set_new(digest, "all", json_boolean(shows_all));
    for (enum report_place place = FINDING_OF_FAILURE; place < end; place++) {
        add_parts(own_parts, place, dump, digest);
        for (const struct module_view *const *module = module_views; *module; module++)
            add_parts((*module)->report, place, dump, digest);
    }
    json_object_del(digest, "all");
    return digest;
}

json_t *report_digest(const struct dump *dump, bool shows_all)
{
    return digest_up_to(REPORT_PLACES, dump, shows_all);
}

json_t *report_findings(const struct dump *dump)
{
    return digest_up_to(SECTION_OF_JOB, dump, false);
}
