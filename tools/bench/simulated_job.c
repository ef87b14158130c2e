#include "bench/simulated_job.h"

#include "common/cvar_names.h"
#include "common/hash.h"
#include "common/json_values.h"
#include "common/memory.h"
#include "profile/document/communicators_section.h"
#include "profile/document/contribution.h"
#include "profile/document/host_record.h"
#include "profile/document/tally.h"

#include <err.h>

enum {
    FACE_BYTES = 32768,
    FACE_SIZE_CLASS = 16,
    SIZE_CLASSES = 64,
    SECONDS = 100
};

static int list_neighbours(const struct simulated_job *job, int rank, int neighbours[6])
{
    int count = 0;
    for (int axis = 0, stride = 1; axis < 3; stride *= job->sides[axis++]) {
        int place = rank / stride % job->sides[axis];
        if (place > 0)
            neighbours[count++] = rank - stride;
        if (place + 1 < job->sides[axis])
            neighbours[count++] = rank + stride;
    }
    return count;
}

/* From 0.9 to 1.1. */
static double noise(int rank, const char *name)
{
    uint64_t hash = hash_add(hash_add(HASH_START, &rank, sizeof rank), name, strlen(name));
    return 0.9 + 0.2 * (double)(hash >> 11) / 0x1p53;
}

/* To its neighbours, and to its partners in an allreduce by recursive doubling. */
static json_t *links_of(const struct simulated_job *job, int rank)
{
    int peers[6 + 31], count = list_neighbours(job, rank, peers), own = job->hosts.node_of[rank];
    for (int bit = 1; bit < job->terms.size; bit *= 2)
        peers[count++] = (rank ^ bit) < job->terms.size ? rank ^ bit : rank;
    struct rangeset others = {0};
    for (int i = 0; i < count; i++) {
        int host = job->hosts.node_of[peers[i]];
        memory_check(host == own || rangeset_add(&others, host, host));
    }
    char links[1024];
    struct text text = TEXT_IN(links);
    text_append(&text, "%d\tucx=sysv;memory,cma;memory\tshared-memory\tobserved\n", own);
    rangeset_print(&others, &text);
    text_append(&text, others.count > 0 ? "\tucx=rc_mlx5;mlx5_0:1\trdma\tobserved\n" : "");
    rangeset_clear(&others);
    return json_string(links);
}

/* The values that are not the model's, by name. */
static json_t *own_values(const struct simulated_job *job, int rank)
{
    int host = job->hosts.node_of[rank], first = host * SIMULATED_RANKS_PER_HOST;
    int last = first + layout_node_size(&job->hosts, host) - 1;
    int messages = SIMULATED_STEPS * list_neighbours(job, rank, (int[6]){0});
    double waiting = (rank == job->late_rank ? 0.01 : 0.4) * SECONDS * noise(rank, "waiting");
    json_t *sizes = json_array();
    for (int size_class = 0; size_class < SIZE_CLASSES; size_class++)
        json_push(&sizes, json_integer(size_class == FACE_SIZE_CLASS ? messages : 0));
    return json_pack(
        "{s:i, s:i, s:o, s:o, s:o, s:f, s:f, s:f, s:i, s:i, s:i, s:o}", "map_hosts",
        job->hosts.nodes, "map_host", host, "map_host_name", json_sprintf("node-%05d", host),
        "map_host_ranks", json_sprintf("%d-%d", first, last), "map_links", links_of(job, rank),
        "time_since_init", SECONDS + noise(rank, "end") / 100, "mpi_time", waiting,
        "mpi_sendrecv_time", 0.99 * waiting, "total_messages_sent", messages, "total_bytes_sent",
        messages * FACE_BYTES, "mpi_sendrecv_bytes", messages * FACE_BYTES, "message_sizes", sizes);
}

static json_t *value_of(const json_t *variable, const json_t *own, int rank)
{
    const char *name = json_string_at(variable, "name");
    json_t *value = json_object_get(own, name), *usual = json_object_get(variable, "usual");
    if (!value && json_is_real(usual) && strcmp(json_string_at(variable, "class"), "timer") == 0)
        return json_real(json_real_value(usual) * noise(rank, name));
    return json_incref(value ? value : usual);
}

static json_t *tally_of(const struct simulated_job *job, const json_t *variables, int rank)
{
    json_t *tally = tally_for_one_rank(), *own = own_values(job, rank);
    size_t index;
    const json_t *variable;
    json_array_foreach(variables, index, variable) {
        json_t *reading = json_pack("{s:o}", "value", value_of(variable, own, rank));
        json_t *info = json_object_get(variable, "info");
        tally_add(&tally, json_object_get(info, "class") ? TALLY_PVARS : TALLY_CVARS,
                  json_incref(info), rank, reading);
    }
    json_decref(own);
    return memory_require(tally);
}

static void push_variable(json_t **variables, const json_t *dumped)
{
    static const char *const figures[] = {"sum",   "min",          "max",    "least",   "most",
                                          "value", "distribution", "values", "differs", NULL};
    json_t *usual = json_object_get(dumped, "value"), *info = json_shallow_copy(dumped);
    if (!usual)
        usual = json_object_get(json_array_get(json_object_get(dumped, "values"), 0), "value");
    for (const char *const *key = figures; *key; key++)
        json_object_del(info, *key);
    json_push(variables, json_pack("{s:s, s:s, s:o, s:O}", "name", json_string_at(dumped, "name"),
                                   "class", json_string_at(dumped, "class"), "info", info, "usual",
                                   usual ? usual : json_object_get(dumped, "max")));
}

static json_t *read_model(const char *path)
{
    json_error_t error;
    json_t *dump = json_load_file(path, 0, &error), *variables = json_array();
    if (!json_object_get(dump, "condensed"))
        errx(EXIT_FAILURE, "%s: %s", path, dump ? "it is not condensed" : error.text);
    for (enum tally_section section = 0; section < TALLY_SECTIONS; section++)
        for (size_t i = 0; i < json_array_size(tally_entries(dump, section)); i++)
            push_variable(&variables, json_array_get(tally_entries(dump, section), i));
    json_decref(dump);
    return memory_require(variables);
}

/* A corner and the middle differ in all that any ranks do. The other ranks need not even make the
 * readings that they would drop, apart from those of their host's record. */
static void agree_on_terms(struct simulated_job *job)
{
    json_t *corner = tally_of(job, job->model, 0),
           *middle = tally_of(job, job->model, job->late_rank);
    struct likeness other;
    likeness_take(corner, &job->terms.likeness);
    likeness_take(middle, &other);
    likeness_join(&job->terms.likeness, &other);
    job->terms.time = job_time_of(rank_time_in(middle, job->late_rank));
    likeness_apply(&job->terms.likeness, &middle, job->late_rank, job->terms.size);
    job->travelling = json_array();
    size_t index;
    json_t *variable;
    json_array_foreach(job->model, index, variable) {
        const char *name = json_string_at(variable, "name");
        json_t *key = tally_key(json_string_at(variable, "class"), name);
        if (text_begins_with(name, "map_") ||
            json_object_get(tally_entries(middle, TALLY_PVARS), json_string_value(key)) ||
            json_object_get(tally_entries(middle, TALLY_CVARS), json_string_value(key)))
            json_push(&job->travelling, json_incref(variable));
        json_decref(key);
    }
    json_decref(corner);
    json_decref(middle);
}

void simulated_job_create(struct simulated_job *job, const char *model_path, const int sides[3])
{
    int size = sides[0] * sides[1] * sides[2];
    *job = (struct simulated_job){
        .sides = {sides[0], sides[1], sides[2]},
        .late_rank = (sides[2] / 2 * sides[1] + sides[1] / 2) * sides[0] + sides[0] / 2,
        .model = read_model(model_path),
        .terms = {.size = size, .rank_limit = DEFAULT_RANK_LIMIT, .all_know_their_hosts = true},
        .addresses = memory_array((size_t)size, sizeof *job->addresses)};
    int *labels = memory_array((size_t)size, sizeof *labels);
    for (int rank = 0; rank < size; rank++) {
        labels[rank] = rank / SIMULATED_RANKS_PER_HOST;
        job->addresses[rank] = (uint64_t)rank + 1;
    }
    memory_check(layout_create(size, labels, size, &job->hosts));
    free(labels);
    agree_on_terms(job);
}

static struct traffic_rows rows_of(const struct simulated_job *job, int rank)
{
    int neighbours[6];
    struct traffic_row row = {.length = (size_t)list_neighbours(job, rank, neighbours)};
    row.cells = memory_array(row.length, sizeof *row.cells);
    for (size_t i = 0; i < row.length; i++)
        row.cells[i] = (struct traffic_cell){neighbours[i], SIMULATED_STEPS,
                                             (uint64_t)SIMULATED_STEPS * FACE_BYTES};
    return (struct traffic_rows){{row}};
}

static json_t *communicators_of(const struct simulated_job *job)
{
    char list[64];
    snprintf(list, sizeof list, "2\tintra\t%d\t0\tstrided\t0-%d\t\n", job->terms.size,
             job->terms.size - 1);
    return communicators_of_rank(list, true);
}

void simulated_job_run_host(const struct simulated_job *job, int host,
                            json_t *contributions[SIMULATED_RANKS_PER_HOST])
{
    json_t *record = NULL;
    for (int place = 0; place < layout_node_size(&job->hosts, host); place++) {
        int rank = layout_members(&job->hosts, host)[place];
        struct traffic_rows rows = rows_of(job, rank);
        contributions[place] = contribution_of_rank(
            rank, tally_of(job, rank == 0 ? job->model : job->travelling, rank),
            communicators_of(job), json_object(), SECONDS);
        terms_apply(&job->terms, &contributions[place], rank, &rows, job->hosts.node_of);
        host_record_merge(&record, contribution_take_host_record(contributions[place]));
    }
    host_record_close(&record, true);
    contribution_put_host_record(&contributions[0], record);
}
