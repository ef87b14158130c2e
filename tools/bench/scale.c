/* scale MODEL OUTPUT X Y Z: merges and writes the dump of a simulated job with the real code. This
 * process is its root, and each of the root's children is a process that plays a whole subtree.
 * The output is the root's milliseconds from the first rank's figures to the written file, as if
 * each rank had a core and messages took no time, and its peak MiB. */
#include "bench/simulated_job.h"
#include "common/memory.h"
#include "common/value.h"
#include "profile/dump/dump.h"
#include "profile/dump/json_values.h"
#include "profile/dump/pvars.h"
#include "profile/dump/writer.h"
#include "views/delivery.h"

#include <err.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* To be done in minutes, only the first block of so many ranks takes every step. The others
     * are added to one profile, and are taken to need as long. */
    BLOCK = 1024
};

struct simulation {
    struct simulated_job job;
    double block_seconds;
};

/* What a rank holds, and since when. */
struct subtree {
    struct profile profile;
    double ready;
};

struct message {
    struct buffer encoded;
    double sent;
};

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static struct subtree play_ranks(struct simulation *simulation, int first, int count)
{
    double began = cpu_seconds();
    struct subtree own = {.profile = {.is_condensed = true, .is_described_elsewhere = first > 0}};
    for (int rank = first; rank < MIN(first + count, simulation->job.size); rank++)
        simulated_job_add_rank(&simulation->job, rank, &own.profile);
    own.ready = count == BLOCK ? simulation->block_seconds : cpu_seconds() - began;
    return own;
}

static void receive(struct subtree *parent, struct message message)
{
    double began = cpu_seconds();
    memory_check(profile_merge(&parent->profile, buffer_bytes(&message.encoded)));
    buffer_clear(&message.encoded);
    parent->ready = MAX(parent->ready, message.sent) + cpu_seconds() - began;
}

static struct message play_subtree(struct simulation *simulation, int rank)
{
    int played = rank < BLOCK ? 1 : BLOCK;
    struct subtree own = play_ranks(simulation, rank, played);
    for (int stride = played; !(rank & stride) && rank + stride < simulation->job.size; stride *= 2)
        receive(&own, play_subtree(simulation, rank + stride));
    double began = cpu_seconds();
    struct message message = {0};
    profile_put(&message.encoded, &own.profile);
    profile_clear(&own.profile);
    message.sent = own.ready + cpu_seconds() - began;
    return message;
}

static struct message play_elsewhere(struct simulation *simulation, int rank)
{
    FILE *wire = tmpfile();
    struct message message = {0};
    pid_t child = wire ? fork() : -1;
    if (child == 0) {
        message = play_subtree(simulation, rank);
        _exit(fwrite(&message.sent, sizeof message.sent, 1, wire) != 1 ||
              fwrite(message.encoded.data, message.encoded.size, 1, wire) != 1 ||
              fflush(wire) != 0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0 ||
        lseek(fileno(wire), 0, SEEK_SET) != 0 ||
        read(fileno(wire), &message.sent, sizeof message.sent) != sizeof message.sent ||
        buffer_read(&message.encoded, fileno(wire)) != 0)
        errx(EXIT_FAILURE, "no profile from rank %d", rank);
    fclose(wire);
    return message;
}

static bool is_right(json_t *dump, const struct simulated_job *job)
{
    struct dump read;
    if (!dump_take(dump, DUMP_NEEDS_JOB, &read, &(struct text){0}))
        return false;
    double edges = 0, by_host = 0;
    for (int axis = 0; axis < 3; axis++)
        edges += (double)job->size / job->sides[axis] * (job->sides[axis] - 1);
    size_t index;
    const json_t *row;
    json_array_foreach(json_object_get(json_object_get(dump, "traffic_by_host"), "messages"), index,
                       row)
        by_host += json_total(json_object_get(row, "count"));
    struct spread time = dump_pvar_spread(dump_own_pvar(&read, "mpi_time"), job->size + 1);
    return by_host == 2 * edges * SIMULATED_STEPS && time.count == job->size &&
           dump_pvar_figure(dump_own_pvar(&read, "total_messages_sent"), "sum") == by_host &&
           time.least_rank == job->late_rank;
}

int main(int argc, char **argv)
{
    int sides[3];
    if (argc != 6 || !value_parse_int(argv[3], &sides[0]) || !value_parse_int(argv[4], &sides[1]) ||
        !value_parse_int(argv[5], &sides[2]))
        errx(2, "usage: scale MODEL OUTPUT X Y Z");
    static struct simulation simulation;
    simulated_job_create(&simulation.job, argv[1], sides);
    int size = simulation.job.size;

    struct subtree root = play_ranks(&simulation, 0, 1);
    for (int child = 1; child < size; child *= 2) {
        if (child == BLOCK)
            simulation.block_seconds = root.ready;
        receive(&root, play_elsewhere(&simulation, child));
    }
    double began = cpu_seconds();
    json_t *dump = dump_from_profile(&root.profile, NULL);
    profile_clear(&root.profile);
    bool is_delivered = deliver(dump, (struct delivery){.path = argv[2]});
    double seconds = root.ready + cpu_seconds() - began;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    if (!is_delivered || !is_right(dump, &simulation.job))
        errx(EXIT_FAILURE, "the dump is missing or wrong");
    printf("%.0f %ld\n", 1000 * seconds, usage.ru_maxrss / 1024);
    return EXIT_SUCCESS;
}
