#include "bench/simulated_job.h"
#include "common/bits.h"
#include "common/hash.h"
#include "modules/communicators/merge.h"
#include "modules/peers/merge.h"
#include "modules/sites/merge.h"
#include "modules/timeline/merge.h"
#include "profile/dump/json_values.h"
#include "unit/simulated.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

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
static void put_links(const struct simulated_job *job, int rank, struct buffer *links)
{
    int peers[6 + 31], count = list_neighbours(job, rank, peers), own = job->hosts.node_of[rank];
    for (int bit = 1; bit < job->size; bit *= 2)
        peers[count++] = (rank ^ bit) < job->size ? rank ^ bit : rank;
    struct rangeset others = {0};
    for (int i = 0; i < count; i++) {
        int host = job->hosts.node_of[peers[i]];
        memory_check(host == own || rangeset_add(&others, host, host));
    }
    simulated_add_link(links,
                       (struct method){.name = "ucx=sysv;memory,cma;memory",
                                       .kind = "shared-memory",
                                       .evidence = "observed"},
                       &(struct rangeset){&(struct range){own, own}, 1});
    simulated_add_link(
        links,
        (struct method){.name = "ucx=rc_mlx5;mlx5_0:1", .kind = "rdma", .evidence = "observed"},
        &others);
    rangeset_clear(&others);
}

static void put_traffic(const struct simulated_job *job, int rank, struct buffer *part)
{
    int neighbours[6], count = list_neighbours(job, rank, neighbours);
    traffic_put_head(part, &(struct traffic_part){.hosts = job->hosts.nodes});
    for (int i = 0; i < count; i++)
        traffic_cell_put(part,
                         (struct traffic_cell){FLOW_SENT, job->hosts.node_of[rank],
                                               job->hosts.node_of[neighbours[i]], SIMULATED_STEPS,
                                               (uint64_t)SIMULATED_STEPS * FACE_BYTES});
}

static void put_row_of_site(struct table *table, int site, uint64_t nanoseconds,
                            struct arena *arena)
{
    static struct buffer name;
    buffer_rewind(&name);
    size_t beginning = buffer_begin_bytes(&name);
    buffer_put_number(&name, true);
    buffer_put_string(&name, "/home/someone/stencil/exchange.c");
    buffer_put_string(&name, "exchange");
    buffer_put_int(&name, site + 1);
    buffer_end_bytes(&name, beginning);
    buffer_put_bytes(&name, (struct bytes){0});
    struct table_row *row =
        table_row_for(table, (struct table_key){"", "MPI_Sendrecv", buffer_bytes(&name)}, arena);
    row->figures[FIGURE_CALLS].sum = SIMULATED_STEPS;
    row->figures[FIGURE_TIME].sum = nanoseconds;
    table_row_add_cell(row, FACE_SIZE_CLASS,
                       (struct usage){.calls = SIMULATED_STEPS,
                                      .sized_calls = SIMULATED_STEPS,
                                      .nanoseconds = nanoseconds,
                                      .shortest = 1000},
                       arena);
}

/* Each rank also has a site that no other has, so that the table overflows. */
static void put_tables(const struct simulated_job *job, int rank, struct buffer *sites,
                       struct buffer *timeline, struct buffer *communicators)
{
    struct arena arena = {0};
    struct table table = {0};
    double share = 0.4 * noise(rank, "waiting");
    for (int site = 0; site < SIMULATED_SITES; site++)
        put_row_of_site(&table, site, (uint64_t)(share * SECONDS * 1e9 / SIMULATED_SITES), &arena);
    put_row_of_site(&table, SIMULATED_SITES + rank, 1000, &arena);
    table_put_of_rank(&table, (struct table_owner){rank, job->size}, sites, &arena);
    arena_clear(&arena);

    struct timeline_bins bins = {.level = 10, .count = SECONDS};
    for (int i = 0; i < bins.count; i++)
        bins.bins[i] = (struct timeline_bin){1024000000, (uint64_t)(share * 1024e6), FACE_BYTES,
                                             (uint64_t)((1 - share) * 1024e6)};
    timeline_put_of_rank(timeline, rank, job->size, &bins);
    buffer_put_bytes(communicators, (struct bytes){"", 1});
}

static void add_parts_of_host(const struct simulated_job *job, int host, struct profile *profile)
{
    static struct buffer links, transport, traffic, communicators, sites, timeline;
    struct profile of_host = {.is_condensed = true, .job = simulated_facts(job->size)};
    for (int place = 0; place < layout_node_size(&job->hosts, host); place++) {
        int rank = layout_members(&job->hosts, host)[place];
        links.size = transport.size = traffic.size = communicators.size = sites.size =
            timeline.size = 0;
        put_links(job, rank, &links);
        simulated_put_transport(&transport, rank, job->size, SIMULATED_RANKS_PER_HOST,
                                buffer_bytes(&links));
        put_traffic(job, rank, &traffic);
        put_tables(job, rank, &sites, &timeline, &communicators);
        simulated_put_communicators(&communicators, job->size);
        struct bytes parts[MOST_MERGES] = {0};
        parts[module_merge_place(&transport_merge)] = buffer_bytes(&transport);
        parts[module_merge_place(&peers_merge)] = buffer_bytes(&traffic);
        parts[module_merge_place(&communicators_merge)] = buffer_bytes(&communicators);
        parts[module_merge_place(&sites_merge)] = buffer_bytes(&sites);
        parts[module_merge_place(&timeline_merge)] = buffer_bytes(&timeline);
        memory_check(profile_add_parts(&of_host, parts));
    }
    profile_bound_parts(&of_host);
    simulated_send(&of_host, profile);
}

static void put_own_reading(const struct simulated_job *job, int rank,
                            const struct rank_value *usual, struct rank_time time,
                            struct buffer *reading)
{
    const char *name = usual->variable->name;
    uint64_t messages = SIMULATED_STEPS * (uint64_t)list_neighbours(job, rank, (int[6]){0});
    if (strcmp(name, "time_since_init") == 0) {
        reading_put_double(reading, time.elapsed);
    } else if (strcmp(name, "mpi_time") == 0) {
        reading_put_double(reading, time.in_mpi);
    } else if (strcmp(name, "mpi_sendrecv_time") == 0) {
        reading_put_double(reading, 0.99 * time.in_mpi);
    } else if (strcmp(name, "total_messages_sent") == 0) {
        reading_put_bits(reading, FORM_UNSIGNED, messages);
    } else if (strcmp(name, "total_bytes_sent") == 0 || strcmp(name, "mpi_sendrecv_bytes") == 0) {
        reading_put_bits(reading, FORM_UNSIGNED, messages * FACE_BYTES);
    } else if (strcmp(name, "message_sizes") == 0) {
        reading_put_head(reading, FORM_UNSIGNED, SIZE_CLASSES);
        for (int size_class = 0; size_class < SIZE_CLASSES; size_class++)
            reading_put_element(reading, size_class == FACE_SIZE_CLASS ? messages : 0);
    } else if (strcmp(usual->variable->var_class, "timer") == 0) {
        reading_put_double(reading, rank_value_seconds(usual) * noise(rank, name));
    }
}

void simulated_job_add_rank(const struct simulated_job *job, int rank, struct profile *profile)
{
    static struct buffer readings;
    static struct rank_value *items;
    if (rank % SIMULATED_RANKS_PER_HOST == 0)
        add_parts_of_host(job, job->hosts.node_of[rank], profile);
    if (!items) {
        items = memory_array((size_t)job->model_count, sizeof *items);
        /* So that it never moves. */
        memory_require(buffer_extend(&readings, (size_t)job->model_count * 10 * SIZE_CLASSES));
    }
    buffer_rewind(&readings);
    struct rank_time time = {.elapsed = SECONDS + noise(rank, "end") / 100,
                             .in_mpi = (rank == job->late_rank ? 0.01 : 0.4) * SECONDS *
                                       noise(rank, "waiting"),
                             .is_counting = true};
    for (int i = 0; i < job->model_count; i++) {
        size_t before = readings.size;
        items[i] = job->model[i];
        if (!variable_is_cvar(items[i].variable))
            put_own_reading(job, rank, &items[i], time, &readings);
        if (readings.size > before)
            items[i].reading = (struct bytes){readings.data + before, readings.size - before};
    }
    const struct rank_values values = {.rank = rank,
                                       .job = simulated_facts(job->size),
                                       .seconds = SECONDS,
                                       .items = items,
                                       .count = job->model_count};
    profile_add_rank(profile, &values, time, (struct job_time){SECONDS + 0.011, SECONDS + 0.011});
}

static void put_reading(const json_t *value, struct buffer *reading)
{
    if (json_is_string(value)) {
        reading_put_text(reading, FORM_STRING, json_string_value(value));
        return;
    }
    int count = json_is_array(value) ? (int)json_array_size(value) : 1;
    const json_t *first = json_is_array(value) ? json_array_get(value, 0) : value;
    reading_put_head(reading,
                     json_is_real(first)      ? FORM_DOUBLE
                     : json_is_boolean(first) ? FORM_BOOLEAN
                                              : FORM_SIGNED,
                     count);
    for (int i = 0; i < count; i++) {
        const json_t *element = json_is_array(value) ? json_array_get(value, (size_t)i) : value;
        reading_put_element(reading, json_is_real(first) ? bits_of(json_number_value(element))
                                                         : (uint64_t)json_integer_value(element) +
                                                               json_is_true(element));
    }
}

static void add_to_model(struct simulated_job *job, const json_t *dumped)
{
    const json_t *usual = json_object_get(dumped, "value");
    if (!usual)
        usual = json_object_get(json_array_get(json_object_get(dumped, "values"), 0), "value");
    struct buffer reading = {0};
    put_reading(usual ? usual : json_object_get(dumped, "max"), &reading);
    const struct variable described = {.name = json_string_at(dumped, "name"),
                                       .var_class = json_string_at(dumped, "class"),
                                       .scope = json_string_at(dumped, "scope"),
                                       .type = json_string_at(dumped, "type"),
                                       .bind = json_string_at(dumped, "bind"),
                                       .provider = json_string_at(dumped, "provider"),
                                       .unit = json_string_at(dumped, "unit"),
                                       .description = json_string_at(dumped, "description")};
    *ARENA_APPEND(&job->arena, job->model, job->model_count) =
        (struct rank_value){simulated_variable(described, &job->arena),
                            arena_copy(&job->arena, buffer_bytes(&reading))};
    buffer_clear(&reading);
}

static void read_model(struct simulated_job *job, const char *path)
{
    json_error_t error;
    json_t *dump = json_load_file(path, 0, &error);
    if (!json_object_get(dump, "condensed"))
        errx(EXIT_FAILURE, "%s: %s", path, dump ? "it is not condensed" : error.text);
    size_t index;
    const json_t *variable;
    json_array_foreach(json_object_get(dump, "pvars"), index, variable)
        add_to_model(job, variable);
    json_array_foreach(json_object_get(dump, "cvars"), index, variable)
        add_to_model(job, variable);
    json_decref(dump);
}

void simulated_job_create(struct simulated_job *job, const char *model_path, const int sides[3])
{
    int size = sides[0] * sides[1] * sides[2];
    *job = (struct simulated_job){.sides = {sides[0], sides[1], sides[2]},
                                  .size = size,
                                  .late_rank = (sides[2] / 2 * sides[1] + sides[1] / 2) * sides[0] +
                                               sides[0] / 2,
                                  .addresses = memory_array((size_t)size, sizeof *job->addresses)};
    read_model(job, model_path);
    int *labels = memory_array((size_t)size, sizeof *labels);
    for (int rank = 0; rank < size; rank++) {
        labels[rank] = rank / SIMULATED_RANKS_PER_HOST;
        job->addresses[rank] = (uint64_t)rank + 1;
    }
    memory_check(layout_create(size, labels, size, &job->hosts));
    free(labels);
}
