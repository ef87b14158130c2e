/* scale MODEL OUTPUT X Y Z: merges and writes the dump of a simulated job with the real code. This
 * process is its root, and each of the root's children is a process that plays a whole subtree.
 * The output is the root's milliseconds from the first contribution to the written file, as if each
 * rank had a core and messages took no time, and its peak MiB. */
#include "bench/simulated_job.h"
#include "common/json_values.h"
#include "common/memory.h"
#include "common/value.h"
#include "profile/document/contribution.h"
#include "profile/document/delivery.h"
#include "profile/document/document.h"
#include "profile/document/dump_pvars.h"
#include "profile/document/parsing.h"

#include <err.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* To be done in minutes, only the first block of so many ranks takes every step. The others
     * are merged before they are condensed, and are taken to need as long. */
    BLOCK = 1024
};

struct simulation {
    struct simulated_job job;
    json_t *contributions[SIMULATED_RANKS_PER_HOST]; /* of the host that the walk has come to */
    double block_seconds;
};

/* What a rank holds, and since when. */
struct subtree {
    json_t *contribution;
    double ready;
};

struct message {
    char *text;
    size_t size;
    double sent;
};

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

/* The ranks come in order. */
static json_t *next_contribution(struct simulation *simulation, int rank)
{
    if (rank % SIMULATED_RANKS_PER_HOST == 0)
        simulated_job_run_host(&simulation->job, rank / SIMULATED_RANKS_PER_HOST,
                               simulation->contributions);
    return simulation->contributions[rank % SIMULATED_RANKS_PER_HOST];
}

static struct subtree play_leaf(struct simulation *simulation, int rank)
{
    double began = cpu_seconds();
    json_t *contribution = next_contribution(simulation, rank);
    contribution_condense(&contribution, rank);
    return (struct subtree){contribution, cpu_seconds() - began};
}

static struct subtree play_block(struct simulation *simulation, int first)
{
    json_t *contribution = NULL;
    for (int rank = first; rank < MIN(first + BLOCK, simulation->job.terms.size); rank++)
        contribution_merge(&contribution, next_contribution(simulation, rank));
    contribution_condense(&contribution, first);
    return (struct subtree){contribution, simulation->block_seconds};
}

static void receive(struct subtree *parent, struct message message)
{
    double began = cpu_seconds();
    contribution_merge(&parent->contribution,
                       memory_require(parse_and_free(message.text, message.size)));
    parent->ready = MAX(parent->ready, message.sent) + cpu_seconds() - began;
}

static struct message play_subtree(struct simulation *simulation, int rank)
{
    struct subtree own = rank < BLOCK ? play_leaf(simulation, rank) : play_block(simulation, rank);
    for (int stride = rank < BLOCK ? 1 : BLOCK;
         !(rank & stride) && rank + stride < simulation->job.terms.size; stride *= 2)
        receive(&own, play_subtree(simulation, rank + stride));
    double began = cpu_seconds();
    struct message message;
    message.text = memory_require(json_to_text(own.contribution, LAYOUT_COMPACT, &message.size));
    json_decref(own.contribution);
    message.sent = own.ready + cpu_seconds() - began;
    return message;
}

static struct message play_elsewhere(struct simulation *simulation, int rank)
{
    FILE *wire = tmpfile();
    struct message message;
    pid_t child = wire ? fork() : -1;
    if (child == 0) {
        message = play_subtree(simulation, rank);
        _exit(fwrite(&message, sizeof message, 1, wire) != 1 ||
              fwrite(message.text, message.size, 1, wire) != 1 || fflush(wire) != 0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0 ||
        fseek(wire, 0, SEEK_SET) != 0 || fread(&message, sizeof message, 1, wire) != 1 ||
        !(message.text = malloc(message.size)) || fread(message.text, message.size, 1, wire) != 1)
        errx(EXIT_FAILURE, "no contribution from rank %d", rank);
    fclose(wire);
    return message;
}

static bool is_right(const json_t *dump, const struct simulated_job *job)
{
    double edges = 0, by_host = 0;
    for (int axis = 0; axis < 3; axis++)
        edges += (double)job->terms.size / job->sides[axis] * (job->sides[axis] - 1);
    size_t index;
    const json_t *row;
    json_array_foreach(json_object_get(json_object_get(dump, "traffic_by_host"), "messages"), index,
                       row)
        by_host += json_total(json_object_get(row, "count"));
    struct spread time = dump_pvar_spread(dump_find_pvar(dump, "mpi_time"), job->terms.size + 1);
    return by_host == 2 * edges * SIMULATED_STEPS && time.count == job->terms.size &&
           dump_pvar_figure(dump_find_pvar(dump, "total_messages_sent"), "sum") == by_host &&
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
    int size = simulation.job.terms.size;

    struct subtree root = play_leaf(&simulation, 0);
    for (int child = 1; child < size; child *= 2) {
        if (child == BLOCK)
            simulation.block_seconds = root.ready;
        receive(&root, play_elsewhere(&simulation, child));
    }
    double began = cpu_seconds();
    json_t *dump = document_build(json_pack("{s:i, s:[s], s:s, s:s, s:b}", "ranks", size, "command",
                                            "stencil", "mpi", "simulated", "started",
                                            "2026-01-31T12:00:00Z", "complete", true),
                                  root.contribution);
    json_decref(root.contribution);
    if (!deliver(dump, (struct delivery){.path = argv[2]}) || !is_right(dump, &simulation.job))
        errx(EXIT_FAILURE, "the dump is missing or wrong");
    json_decref(dump);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%.0f %ld\n", 1000 * (root.ready + cpu_seconds() - began), usage.ru_maxrss / 1024);
    return EXIT_SUCCESS;
}
