#include "mpi/team.h"

#include "mpi/tags.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

struct team team_of(MPI_Comm comm)
{
    struct team team = {.comm = comm};
    pmpi.Comm_size(comm, &team.size);
    pmpi.Comm_rank(comm, &team.place);
    return team;
}

static int member_at(struct team team, long long place)
{
    return team.members ? team.members[place] : (int)place;
}

static void send_to(struct team team, long long place, const void *data, size_t size)
{
    pmpi.Send(data, (int)size, MPI_BYTE, member_at(team, place), OWN_TAG_TEAM, team.comm);
}

static bool receive_from(struct team team, long long place, void *data, size_t size)
{
    return pmpi.Recv(data, (int)size, MPI_BYTE, member_at(team, place), OWN_TAG_TEAM, team.comm,
                     MPI_STATUS_IGNORE) == MPI_SUCCESS;
}

/* A member's parent is so many places before it, and its children are each smaller power of two
 * after it. */
static long long stride_to_parent(struct team team)
{
    long long stride = 1;
    while (stride < team.size && !(team.place & stride))
        stride *= 2;
    return stride;
}

static int64_t join(int64_t a, int64_t b, enum team_operation operation)
{
    return operation == TEAM_LEAST ? MIN(a, b) : operation == TEAM_SUM ? a + b : a & b;
}

void team_reduce(struct team team, int64_t *numbers, int count, enum team_operation operation)
{
    size_t size = (size_t)count * sizeof *numbers;
    long long up = stride_to_parent(team);
    for (long long stride = 1; stride < up && team.place + stride < team.size; stride *= 2) {
        int64_t received[TEAM_MOST_NUMBERS];
        bool has_come = receive_from(team, team.place + stride, received, size);
        for (int i = 0; has_come && i < count; i++)
            numbers[i] = join(numbers[i], received[i], operation);
    }
    if (team.place > 0) {
        send_to(team, team.place - up, numbers, size);
        receive_from(team, team.place - up, numbers, size);
    }
    for (long long stride = up / 2; stride > 0; stride /= 2)
        if (team.place + stride < team.size)
            send_to(team, team.place + stride, numbers, size);
}

bool team_is_whole(struct team team, bool (*is_present)(int place), bool *is_top)
{
    long long up = stride_to_parent(team), present_children = 0;
    bool is_whole = true;
    for (long long stride = 1; stride < up && team.place + stride < team.size; stride *= 2) {
        bool is_subtree_whole = false;
        if (is_present((int)(team.place + stride)) &&
            receive_from(team, team.place + stride, &is_subtree_whole, sizeof is_subtree_whole))
            present_children |= stride;
        is_whole &= is_subtree_whole;
    }
    *is_top = team.place == 0 || !is_present((int)(team.place - up));
    if (*is_top) {
        is_whole &= team.place == 0;
    } else {
        send_to(team, team.place - up, &is_whole, sizeof is_whole);
        receive_from(team, team.place - up, &is_whole, sizeof is_whole);
    }
    for (long long stride = up / 2; stride > 0; stride /= 2)
        if (present_children & stride)
            send_to(team, team.place + stride, &is_whole, sizeof is_whole);
    return is_whole;
}

int64_t team_least(struct team team, int64_t number)
{
    team_reduce(team, &number, 1, TEAM_LEAST);
    return number;
}

unsigned team_common_bits(struct team team, unsigned bits)
{
    int64_t common = bits;
    team_reduce(team, &common, 1, TEAM_COMMON_BITS);
    return (unsigned)common;
}

bool team_all_agree(struct team team, bool yes)
{
    return team_least(team, yes) != 0;
}

void team_spread(struct team team, void *data, size_t size, bool has_data)
{
    int64_t words[TEAM_MOST_NUMBERS];
    memset(words, 0xff, sizeof words);
    if (has_data)
        memcpy(words, data, size);
    team_reduce(team, words, (int)((size + sizeof *words - 1) / sizeof *words), TEAM_COMMON_BITS);
    memcpy(data, words, size);
}

static struct bytes receive_any_size(struct team team, long long place, struct buffer *buffer)
{
    MPI_Status status;
    int size = 0;
    if (pmpi.Probe(member_at(team, place), OWN_TAG_TEAM, team.comm, &status) == MPI_SUCCESS)
        pmpi.Get_count(&status, MPI_BYTE, &size);
    /* Without room the receive fails as truncated, which still releases the sender. */
    buffer_rewind(buffer);
    char *room = buffer_extend(buffer, (size_t)size);
    bool has_come = receive_from(team, place, room, room ? (size_t)size : 0);
    return has_come ? buffer_bytes(buffer) : (struct bytes){0};
}

void team_gather(struct team team, struct gathering gathering)
{
    struct buffer buffer = {0};
    long long up = stride_to_parent(team);
    for (long long stride = 1; stride < up && team.place + stride < team.size; stride *= 2)
        gathering.merge(receive_any_size(team, team.place + stride, &buffer), gathering.context);
    if (team.place > 0) {
        buffer_rewind(&buffer);
        gathering.encode(&buffer, gathering.context);
        struct bytes whole = buffer_bytes(&buffer);
        send_to(team, team.place - up, whole.data, whole.size <= INT_MAX ? whole.size : 0);
    }
    buffer_clear(&buffer);
}
