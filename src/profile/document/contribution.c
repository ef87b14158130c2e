#include "profile/document/contribution.h"

#include "common/json_values.h"
#include "profile/document/census.h"
#include "profile/document/changes_section.h"
#include "profile/document/communicators_section.h"
#include "profile/document/host_record.h"
#include "profile/document/traffic_section.h"

json_t *contribution_of_rank(int rank, json_t *tally, json_t *communicators, json_t *changes,
                             double seconds)
{
    json_put(&tally, "seconds", json_real(seconds));
    json_put(&tally, "longest", json_real(seconds));
    json_put(&tally, "communicators", communicators);
    json_put(&tally, "changes", changes);
    json_put(&tally, "hosts", json_array());
    json_t *record = host_record_of_rank(tally, rank);
    if (!json_is_null(record))
        contribution_put_host_record(&tally, record);
    return tally;
}

static void merge_censuses(json_t **contribution, const json_t *later)
{
    const json_t *part = json_object_get(*contribution, "census");
    if (!part)
        return;
    struct census census = census_create(census_first_rank(part), true);
    census_add_part(&census, part);
    census_add_part(&census, json_object_get(later, "census"));
    json_put(contribution, "census", census_to_json(&census));
    census_clear(&census);
}

void contribution_merge(json_t **contribution, json_t *later)
{
    if (*contribution && later) {
        json_t *traffic = json_object_get(*contribution, "traffic");
        if ((traffic && traffic_section_merge(traffic, json_object_get(later, "traffic")) != 0) ||
            json_array_extend(json_object_get(*contribution, "hosts"),
                              json_object_get(later, "hosts")) != 0 ||
            communicators_merge(json_object_get(*contribution, "communicators"),
                                json_object_get(later, "communicators")) != 0 ||
            changes_merge(json_object_get(*contribution, "changes"),
                          json_object_get(later, "changes")) != 0)
            json_drop(contribution);
        json_put(
            contribution, "seconds",
            json_real(json_number_at(*contribution, "seconds") + json_number_at(later, "seconds")));
        if (json_number_at(later, "longest") > json_number_at(*contribution, "longest"))
            json_put(contribution, "longest", json_incref(json_object_get(later, "longest")));
        merge_censuses(contribution, later);
    }
    tally_merge(contribution, later);
}

void contribution_condense(json_t **contribution, int first_rank)
{
    struct census census = census_create(first_rank, true);
    census_add_tally(&census, *contribution);
    json_put(contribution, "census", census_to_json(&census));
    census_clear(&census);
    for (enum tally_section section = 0; section < TALLY_SECTIONS; section++)
        json_object_del(*contribution, tally_section_keys[section]);
}

json_t *contribution_take_host_record(json_t *contribution)
{
    json_t *record = json_incref(json_array_get(json_object_get(contribution, "hosts"), 0));
    json_array_remove(json_object_get(contribution, "hosts"), 0);
    return record;
}

void contribution_put_host_record(json_t **contribution, json_t *record)
{
    if (json_array_append_new(json_object_get(*contribution, "hosts"), record) != 0)
        json_drop(contribution);
}
