/* soak ROUNDS [leak]: makes, uses and frees each kind of object that pvarium keeps something for.
 * Each rank prints by how many bytes its heap grew from the second quarter to the last. */
#include "include/pvarium.h"

#include <malloc.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    EXCHANGES = 240, /* of four calls each, in a round */
    ROUNDS_PER_RARITY = 4,
    ROUNDS_PER_WORLD_SPLIT =
        61 /* the ranks wait for each other in those, which is slow on few cores */
};

static int rank;

static void talk_to_self(MPI_Comm comm, int length)
{
    int out[8] = {0}, in[8], self;
    MPI_Datatype type;
    MPI_Request lasting, passing;
    MPI_Comm_rank(comm, &self);
    MPI_Type_contiguous(length, MPI_INT, &type);
    MPI_Type_commit(&type);
    MPI_Send_init(out, 1, type, self, 0, comm, &lasting);
    for (int i = 0; i < EXCHANGES / 2; i++) {
        MPI_Irecv(in, 1, type, self, 0, comm, &passing);
        MPI_Start(&lasting);
        MPI_Wait(&passing, MPI_STATUS_IGNORE);
        MPI_Wait(&lasting, MPI_STATUS_IGNORE); /* NOLINT(*MPI-Checker): it knows no MPI_Start */
    }
    MPI_Request_free(&lasting);
    MPI_Type_free(&type);
}

static void *talk_on_a_thread(void *comm)
{
    talk_to_self(*(MPI_Comm *)comm, 1);
    return NULL;
}

static void use_a_window(MPI_Comm comm)
{
    static _Alignas(16) int cell;
    MPI_Win win;
    MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, comm, &win);
    MPI_Win_fence(0, win);
    MPI_Accumulate(&rank, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, win);
    MPI_Win_fence(0, win);
    MPI_Win_free(&win);
}

static void use_a_session(void)
{
#ifdef MPI_SESSION_NULL
    MPI_Session session;
    MPI_Group group;
    MPI_Comm comm;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://SELF", &group);
    MPI_Comm_create_from_group(group, "soak", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    MPI_Barrier(comm);
    MPI_Comm_free(&comm);
    MPI_Group_free(&group);
    MPI_Session_finalize(&session);
#endif
}

static struct pvarium_level level;
static const struct pvarium_row rows[] = {
    PVARIUM_PVAR(PVARIUM_HIGHWATERMARK, "soak_peak", &level, "things", "The most held.")};
static const struct pvarium_table table = PVARIUM_TABLE("soak", rows);

/* The MPI library alone has none of these. Freeing the session frees the handles. */
static MPI_T_pvar_session watch(MPI_Comm *comm)
{
    static const struct {
        const char *name;
        int var_class;
    } pvars[] = {{"peer_messages_sent", MPI_T_PVAR_CLASS_COUNTER},
                 {"mpi_wait_time", MPI_T_PVAR_CLASS_TIMER},
                 {"soak_peak", MPI_T_PVAR_CLASS_HIGHWATERMARK}};
    MPI_T_pvar_session session;
    MPI_T_pvar_session_create(&session);
    int index;
    for (size_t i = 0; i < sizeof pvars / sizeof *pvars; i++)
        if (MPI_T_pvar_get_index(pvars[i].name, pvars[i].var_class, &index) == MPI_SUCCESS)
            MPI_T_pvar_handle_alloc(session, index, comm, &(MPI_T_pvar_handle){0}, &(int){0});
    MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES);
    MPI_T_cvar_handle cvar;
    if (MPI_T_cvar_handle_alloc(0, NULL, &cvar, &(int){0}) == MPI_SUCCESS)
        MPI_T_cvar_handle_free(&cvar);
    return session;
}

static void run_round(int round, int leaks)
{
    MPI_Comm comm;
    pthread_t thread;
    MPI_Comm_split(round % ROUNDS_PER_WORLD_SPLIT ? MPI_COMM_SELF : MPI_COMM_WORLD, 0,
                   round % 2 ? rank : -rank, &comm);
    MPI_Comm_set_name(comm, round % 3 ? "one" : "another");
    pvarium_publish(&table, NULL, 0);
    MPI_T_pvar_session session = watch(&comm);
    pthread_create(&thread, NULL, talk_on_a_thread, &comm);
    pthread_join(thread, NULL);
    talk_to_self(comm, 1 + round % 8);
    MPI_Allreduce(MPI_IN_PLACE, &(int){0}, 1, MPI_INT, MPI_SUM, comm);
    if (round % ROUNDS_PER_RARITY == 0) {
        use_a_window(comm);
        use_a_session();
    }
    MPI_T_pvar_session_free(&session);
    if (leaks)
        MPI_T_pvar_session_create(&session);
    pvarium_withdraw(&table);
    MPI_Comm_free(&comm);
}

int main(int argc, char **argv)
{
    int rounds = (int)strtol(argv[1], NULL, 10);
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &(int){0});
    MPI_T_init_thread(MPI_THREAD_MULTIPLE, &(int){0});
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    /* The least, since the recorder's thread may be in the middle of a snapshot. */
    size_t least[4] = {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX};
    for (int round = 0; round < rounds; round++) {
        run_round(round, argc > 2);
        if (round % 16 == 0) {
            struct mallinfo2 heap = mallinfo2();
            size_t *of_quarter = &least[4 * round / rounds];
            *of_quarter = MIN(*of_quarter, heap.uordblks + heap.hblkhd);
        }
    }
    printf("%td\n", (ptrdiff_t)(least[3] - least[1]));
    MPI_T_finalize();
    return MPI_Finalize();
}
