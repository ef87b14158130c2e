#include "transport/outlook.h"

#include "traffic/mode.h"
#include "traffic/peers.h"
#include "traffic/tallies.h"
#include "transport/observation.h"
#include "util/rangeset.h"

/* Whether a send went to no rank of the job, and so may have gone to any. */
static bool has_strays(const struct directory *directory)
{
    int untraced = channels_count_sent();
    for (int rank = 0; untraced > 0 && rank < directory->size; rank++)
        untraced -= channel_sent_by(directory->residents[rank].address) != NULL;
    return untraced > 0;
}

static bool has_seen_way_to(const struct directory *directory, int rank)
{
    uint64_t address = directory->residents[rank].address;
    return rank == directory->rank || channel_sent_by(address) || channel_selected(address);
}

static bool sees_test_messages(const struct outlook *outlook, MPI_Comm comm)
{
    const struct directory *directory = &outlook->directory;
    observation_forget_sends();
    probe_within_host(directory, comm);
    probe_between_hosts(directory, 1, comm);
    if (!outlook->layer || has_strays(directory) ||
        !has_seen_way_to(directory, probe_leader_at(directory, 1)))
        return false;
    if (!has_seen_way_to(directory, outlook->neighbours.after))
        observation_explain_bypass(directory);
    return has_seen_way_to(directory, outlook->neighbours.after);
}

bool outlook_create(MPI_Comm comm, struct outlook *outlook)
{
    uint64_t own_address;
    outlook->layer = observation_find_layer(&own_address);
    if (!directory_create(comm, own_address, &outlook->directory))
        return false;
    host.Get_processor_name(outlook->host_name, &(int){0});
    outlook->neighbours = probe_neighbours(&outlook->directory);
    if (!sees_test_messages(outlook, comm))
        outlook->layer = NULL;
    return true;
}

struct survey outlook_survey(const struct outlook *outlook)
{
    return (struct survey){
        .outlook = outlook,
        .may_have_sent_to_any = traffic_has_been_off() || tallies_have_collective_calls(),
        .may_have_missed_sends = !outlook->layer || has_strays(&outlook->directory)};
}

static bool has_surely_sent_to(const struct outlook *outlook, int rank)
{
    const struct directory *directory = &outlook->directory;
    bool are_leaders = directory->residents[directory->rank].leader == directory->rank &&
                       directory->residents[rank].leader == rank;
    bool is_probed =
        are_leaders || rank == outlook->neighbours.before || rank == outlook->neighbours.after;
    return (is_probed && outlook->shows_probes) || peer_has_traffic(rank);
}

/* A layer that shows only its choice counts wherever the program may have sent. */
static const struct method *unseen_method_to(const struct survey *survey, int rank)
{
    uint64_t address = survey->outlook->directory.residents[rank].address;
    bool has_sent = has_surely_sent_to(survey->outlook, rank);
    if (!has_sent && !survey->may_have_sent_to_any)
        return &method_unused;
    const struct method *selected = channel_selected(address);
    if (selected)
        return selected;
    return has_sent || survey->may_have_missed_sends || address == 0 ? &method_unknown
                                                                     : &method_unused;
}

const struct method *outlook_method_to(const struct survey *survey, int world_rank)
{
    const struct directory *directory = &survey->outlook->directory;
    if (world_rank == directory->rank)
        return &method_self;
    if (world_rank < 0 || world_rank >= directory->size)
        return &method_unknown;
    const struct method *seen = channel_sent_by(directory->residents[world_rank].address);
    return seen ? seen : unseen_method_to(survey, world_rank);
}

/* MPICH may use both its shared memory and the network for one peer, as for atomics. */
static bool is_reached_by(const struct survey *survey, int rank, const struct method *method)
{
    const struct directory *directory = &survey->outlook->directory;
    return rank != directory->rank &&
           (outlook_method_to(survey, rank) == method ||
            (channel_selected(directory->residents[rank].address) == method &&
             unseen_method_to(survey, rank) == method));
}

static void print_link(const struct survey *survey, const struct method *method, struct text *text)
{
    const struct directory *directory = &survey->outlook->directory;
    struct range_writer hosts = {.text = text};
    for (int number = 0; number < directory->host_count; number++) {
        int count;
        const int *ranks = directory_ranks_of(directory, number, &count);
        bool is_reached = method == &method_self && count == 1 && number == directory->own_host;
        for (int i = 0; !is_reached && i < count; i++)
            is_reached = is_reached_by(survey, ranks[i], method);
        if (is_reached)
            range_writer_add(&hosts, number, number);
    }
    range_writer_finish(&hosts);
    if (hosts.started) {
        text_append(text, "\t");
        method_print_line(method, text);
    }
}

void outlook_print_links(const struct outlook *outlook, struct text *text)
{
    struct survey survey = outlook_survey(outlook);
    for (const struct method *method = &method_unknown; method;
         method = method_after(channels_methods(), method))
        print_link(&survey, method, text);
}
