#include "runtime/live/snapshot.h"

#include "common/clock.h"
#include "common/cvar_names.h"
#include "common/json_values.h"
#include "record/process.h"
#include "runtime/live/readings.h"
#include "runtime/recorder/contacts.h"
#include "runtime/recorder/job_section.h"

enum {
    /* Past this, pairs and map are refreshed less often, so that their cost stays the same. */
    RANKS_WALKED_PER_SECOND = 10000
};

bool snapshot_prepare(struct snapshot *snapshot, struct recording *recording,
                      struct journal *journal, int rank, int ranks)
{
    char host[MPI_MAX_PROCESSOR_NAME] = "";
    PMPI_Get_processor_name(host, &(int){0});
    struct job_facts job = {
        .ranks = ranks, .started = recording->started, .is_spawned = recording->is_spawned};
    *snapshot =
        (struct snapshot){.recording = recording,
                          .journal = journal,
                          .rank = rank,
                          .ranks = ranks,
                          .facts = json_pack("{s:s, s:i, s:o, s:o, s:o}", "schema", RUN_DIR_SCHEMA,
                                             "rank", rank, "job", job_section(&job), "host",
                                             json_from_bytes(host), "process", process_identity()),
                          .pvar_descriptions = {.kind = VARIABLE_PVAR},
                          .cvar_descriptions = {.kind = VARIABLE_CVAR},
                          .pvars = pvar_values_prepare(journal->services),
                          .cvars = {.readings = readings_create()},
                          .changes = json_array()};
    return snapshot->facts && snapshot->pvars.readings && snapshot->cvars.readings &&
           snapshot->changes;
}

static double seconds_so_far(const struct snapshot *snapshot)
{
    return clock_to_seconds(clock_nanoseconds() - snapshot->journal->started_nanoseconds);
}

/* The journal comes first, so that the cvars show every change that it says was made. */
void snapshot_read(struct snapshot *snapshot, bool may_call_libraries)
{
    unsigned version = snapshot->journal->version;
    json_t *changes = version != snapshot->read_version ? journal_to_json(snapshot->journal) : NULL;
    if (changes) {
        json_decref(snapshot->changes);
        snapshot->changes = changes;
        snapshot->read_version = version;
    }
    snapshot->read_seconds = seconds_so_far(snapshot);
    struct refresh refresh = {may_call_libraries,
                              snapshot->is_ending || snapshot->read_seconds >= snapshot->next_walk};
    pvar_values_refresh(&snapshot->pvars, snapshot->recording->sampler, refresh);
    cvar_values_refresh(&snapshot->cvars, json_integer_value(pvar_values_find(
                                              &snapshot->pvars, "counter", "host_cvar_writes")));
    if (!refresh.walks_ranks)
        return;
    snapshot->next_walk =
        snapshot->read_seconds + (double)snapshot->ranks / RANKS_WALKED_PER_SECOND;
    json_decref(snapshot->contacts);
    snapshot->contacts = contacts_of_rank(snapshot->rank);
}

static json_t *cvar_documents(const struct snapshot *snapshot)
{
    return json_pack("[{s:s, s:O}, O]", "schema", RUN_DIR_SCHEMA, "changes", snapshot->changes,
                     snapshot->cvars.readings);
}

static json_t *rank_documents(struct snapshot *snapshot)
{
    double seconds = snapshot->recording ? snapshot->read_seconds : seconds_so_far(snapshot);
    const json_t *cvars = json_object_get(snapshot->cvars.readings, "values");
    json_t *head = json_shallow_copy(snapshot->facts);
    json_put(&head, "time", json_real(clock_wall_seconds()));
    json_put(&head, "seconds", json_real(seconds));
    json_put(&head, "ending", json_boolean(snapshot->is_ending));
    json_put(&head, "counting", json_boolean(!json_is_false(json_object_get(cvars, TRAFFIC_CVAR))));
    json_put(&head, "pvar_catalog", json_integer(snapshot->pvar_descriptions.number));
    json_put(&head, "cvar_catalog", json_integer(snapshot->cvar_descriptions.number));
    pulse_put(&head, &snapshot->pulse, &snapshot->pvars, snapshot->read_seconds, seconds);
    json_put(&head, "pvars", json_incref(snapshot->pvars.readings));
    return json_pack("[o, O]", head, snapshot->contacts);
}

/* The rank's file comes last, since readers start from it. */
void snapshot_write(struct snapshot *snapshot, struct place *place, int job)
{
    if (snapshot->recording) {
        place_check(place, descriptions_publish(&snapshot->pvar_descriptions, job));
        place_check(place, descriptions_publish(&snapshot->cvar_descriptions, job));
    }
    bool is_stale = snapshot->cvars.has_news ||
                    snapshot->written_version != snapshot->read_version ||
                    !place_holds(place, job, RUN_DIR_CVARS_PREFIX);
    if (is_stale && place_write(place, job, RUN_DIR_CVARS_PREFIX, cvar_documents(snapshot))) {
        snapshot->cvars.has_news = false;
        snapshot->written_version = snapshot->read_version;
    }
    place_write(place, job, RUN_DIR_RANK_PREFIX, rank_documents(snapshot));
}

void snapshot_clear(struct snapshot *snapshot)
{
    json_decref(snapshot->facts);
    json_decref(snapshot->contacts);
    json_decref(snapshot->changes);
    pvar_values_clear(&snapshot->pvars);
    cvar_values_clear(&snapshot->cvars);
}
