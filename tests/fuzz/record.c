/* The reader of rank records, and all that the live commands do with what it accepts. The input is
 * a list of patches to a sound record: two bytes for a place, and one for its new content. */
#include "common/array.h"
#include "common/hash.h"
#include "fuzz.h"
#include "modules/peers/merge.h"
#include "modules/peers/slot.h"
#include "modules/timeline/edges.h"
#include "profile/dump/dump.h"
#include "record/run_files.h"
#include "unit/simulated.h"
#include "views/live/live_dump.h"
#include "views/live/live_metrics.h"
#include "views/live/progress.h"
#include "views/report/report.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    RANKS = 4,
    SAMPLE_ROOM = 4096,
    HEAP_WORDS = 128,
    CHANGE_ID = 7
};

struct file {
    struct record_head head;
    uint64_t counters[8];
    struct peer_slot slots[2];
    struct timeline_edges edges;
    uint64_t heap[HEAP_WORDS];
    char sample[SAMPLE_ROOM];
};

static struct file sound;
static char root[] = "fuzz-live-XXXXXX";
static int directory;

static void put_variables(struct buffer *variables, struct buffer *readings)
{
    static const struct {
        const char *name, *var_class;
        enum form form;
        int count, counter; /* its place in the record plus 1, or 0 */
    } rows[] = {{"mpi_send_calls", "counter", FORM_UNSIGNED, 1, 1},
                {"mpi_send_time", "timer", FORM_UNSIGNED, 1, 2},
                {"mpi_time", "timer", FORM_UNSIGNED, 1, 2},
                {"message_sizes", "counter", FORM_UNSIGNED, 3, 3},
                {"total_messages_sent", "counter", FORM_UNSIGNED, 1, 6},
                {"time_since_init", "timer", FORM_DOUBLE, 1, 0},
                {"peer_messages_sent", "counter", FORM_UNSIGNED, RANKS, 0},
                {"calls_under_way", "generic", FORM_STRING, 0, 0},
                {"PVARIUM_DUMP_RANKS", "", FORM_SIGNED, 1, 0},
                {"PVARIUM_DUMP_ALL", "", FORM_BOOLEAN, 1, 0},
                {"broken", "level", FORM_ERROR, 0, 0}};
    for (int i = 0; i < ARRAY_LENGTH(rows); i++) {
        struct variable variable = {.name = rows[i].name,
                                    .var_class = rows[i].var_class,
                                    .scope = "local",
                                    .type = "int",
                                    .bind = "none",
                                    .provider = "pvarium",
                                    .unit = "",
                                    .description = ""};
        if (rows[i].counter > 0)
            variable.storage.offset =
                offsetof(struct file, counters) + sizeof(uint64_t) * (size_t)(rows[i].counter - 1);
        variable.storage.is_in_nanoseconds = rows[i].counter == 2;
        size_t beginning = variable_begin(variables, &variable);
        if (rows[i].form == FORM_SIGNED) {
            buffer_put_string(variables, "one");
            buffer_put_int(variables, 1);
        }
        buffer_end_bytes(variables, beginning);
        if (rows[i].count == 0)
            reading_put_text(readings, rows[i].form, "text");
        else
            reading_put_head(readings, rows[i].form, rows[i].count);
        for (int element = 0; element < rows[i].count; element++)
            reading_put_element(readings, 1);
    }
}

static void put_parts(struct buffer *parts)
{
    struct buffer links = {0};
    simulated_add_link(&links, (struct method){.name = "m", .kind = "tcp", .evidence = "observed"},
                       &(struct rangeset){&(struct range){0, 1}, 1});
    buffer_put_string(parts, "transport");
    size_t beginning = buffer_begin_bytes(parts);
    simulated_put_transport(parts, 1, RANKS, 2, buffer_bytes(&links));
    buffer_end_bytes(parts, beginning);

    buffer_put_string(parts, "peers");
    beginning = buffer_begin_bytes(parts);
    buffer_put_number(parts, offsetof(struct file, slots));
    buffer_put_int(parts, ARRAY_LENGTH(sound.slots));
    buffer_put_number(parts, false);
    buffer_put_int(parts, 0);
    traffic_cell_put(parts, (struct traffic_cell){FLOW_SENT, 1, 3, 5, 40});
    buffer_end_bytes(parts, beginning);

    buffer_put_string(parts, "communicators");
    beginning = buffer_begin_bytes(parts);
    simulated_put_communicators(parts, RANKS);
    buffer_end_bytes(parts, beginning);

    buffer_put_string(parts, "timeline");
    beginning = buffer_begin_bytes(parts);
    buffer_put_number(parts, offsetof(struct file, edges));
    buffer_end_bytes(parts, beginning);

    for (const char *const *name =
             (const char *[]){"sites", "regions", "files", "waits", "machine", NULL};
         *name; name++) {
        buffer_put_string(parts, *name);
        buffer_put_bytes(parts, (struct bytes){0});
    }
}

static uint32_t add_item(enum item_kind kind, const void *model, size_t size)
{
    uint64_t *place = sound.heap + sound.head.heap_used / sizeof *place;
    memcpy(place, model, size);
    memcpy(place, &(struct item_head){.kind = kind, .size = (uint32_t)size},
           sizeof(struct item_head));
    sound.head.heap_used += size;
    return (uint32_t)(place - sound.heap);
}

#define ADD_ITEM(kind, tag, ...) add_item(kind, &(struct tag){__VA_ARGS__}, sizeof(struct tag))

static void fill_heap(void)
{
    sound.head.heap = offsetof(struct file, heap);
    sound.head.heap_used = ITEM_FIRST * sizeof *sound.heap;
    char text[sizeof(struct text_item) + 16] = "";
    memcpy(text + sizeof(struct text_item), "MPI_File_read", sizeof "MPI_File_read");
    uint32_t name = add_item(ITEM_TEXT, text, sizeof text);
    uint32_t outer = ADD_ITEM(ITEM_FRAME, frame_item, .path = name, .is_script = 1, .position = 3),
             frame = ADD_ITEM(ITEM_FRAME, frame_item, .path = name, .outer = outer),
             parent = ADD_ITEM(ITEM_REGION, region_item, .name = name, .calls = 1, .time = 1),
             region = ADD_ITEM(ITEM_REGION, region_item, .name = ITEM_REST, .parent = parent),
             maker = ADD_ITEM(ITEM_SITE, usage_item, .key = {frame, name}, .usage = {1}),
             comm = ADD_ITEM(ITEM_COMM, comm_item, .maker = maker, .size = 2),
             site =
                 ADD_ITEM(ITEM_SITE, usage_item, .key = {frame, name, comm, region}, .usage = {2});
    ADD_ITEM(ITEM_SIZE, size_item, .of = site, .size_class = 4, .usage = {0, 2, 16, 500, 300});
    ADD_ITEM(ITEM_FILE, usage_item, .key = {name, name, 0, region}, .usage = {2, 0, 16, 500, 300});
    sound.head.activities->call |= site << ACTIVITY_SITE_SHIFT;
}

static void remove_files(void)
{
    run_dir_remove_job(root, "1");
    rmdir(root);
}

static void prepare(void)
{
    struct buffer variables = {0}, readings = {0}, parts = {0}, effect = {0}, changes = {0},
                  sample = {0};
    put_variables(&variables, &readings);
    put_parts(&parts);
    reading_put_bits(&effect, FORM_SIGNED, 1);
    reading_put_text(&effect, FORM_STRING, "two");
    change_put(&changes, &(struct change){.id = CHANGE_ID,
                                          .name = "c",
                                          .outcome = OUTCOME_APPLIED,
                                          .effect = buffer_bytes(&effect)});
    sample_put(&sample,
               &(struct sample){.job = simulated_facts(RANKS),
                                .host = "a",
                                .groups = {{0, buffer_bytes(&variables), buffer_bytes(&readings)}},
                                .changes = buffer_bytes(&changes),
                                .parts = buffer_bytes(&parts)});
    REQUIRE(sample.size <= SAMPLE_ROOM);
    sound = (struct file){.head = {.magic = RECORD_MAGIC,
                                   .rank = 1,
                                   .ranks = RANKS,
                                   .size = offsetof(struct file, sample),
                                   .samples = {{offsetof(struct file, sample), sample.size, 0}},
                                   .began = 1000,
                                   .heartbeat = 9000000000,
                                   .wall_time = 1e9,
                                   .activities = {{.began = 2000, .call = 1 + ACTIVITY_BY_CLOCK}}},
                          .counters = {9, 500, 2, 3, 4, 9},
                          .slots = {{3, {{{4, 32}}}}}};
    fill_heap();
    memcpy(sound.sample, sample.data, sample.size);
    REQUIRE(mkdtemp(root) && (directory = run_dir_claim_job(root, "1", 1, &(struct text){0})) >= 0);
    atexit(remove_files);
}

static void use(const struct live_job *job, bool may_condense)
{
    struct dump dump;
    if (dump_take(live_dump(job, (struct live_selection){.may_condense = may_condense}),
                  DUMP_NEEDS_JOB, &dump, &(struct text){0}))
        json_decref(report_digest(&dump, true));
    dump_clear(&dump);
    struct metrics *metrics = metrics_create();
    live_metrics_add(metrics, job, NULL, true);
    metrics_destroy(metrics);
    progress_of(job, CHANGE_ID);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!directory)
        prepare();
    static struct file file;
    memcpy(&file, &sound, sizeof file);
    /* Of the activities, only the first two. */
    size_t sample_size = sound.head.samples->size,
           front = offsetof(struct record_head, activities[2]),
           back = offsetof(struct file, counters),
           length = offsetof(struct file, sample) + sample_size;
    for (size_t i = 0; i + 3 <= size; i += 3) {
        size_t place = (size_t)(data[i] << 8 | data[i + 1]) % (front + length - back);
        ((uint8_t *)&file)[place < front ? place : place - front + back] = data[i + 2];
    }
    file.head.samples->hash = hash_add(HASH_START, file.sample, sample_size);
    REQUIRE(run_dir_write(directory, RUN_DIR_RANK_PREFIX "1",
                          (struct bytes){(char *)&file, length}) == 0);

    struct live_job job;
    REQUIRE(live_job_open(&job, root, "1", &(struct text){0}));
    REQUIRE(job.count == 1 || (size >= 3 && json_array_size(job.faults) > 0));
    if (job.count > 0) {
        use(&job, false);
        use(&job, true);
    }
    live_job_close(&job);
    return 0;
}
