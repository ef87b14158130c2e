/* Calls from known lines, with known sleeps, on 2 ranks. The argument names a scene, and a test
 * finds a line by the word in its comment. */
#include <dlfcn.h>
#include <mpi.h>
#include <pthread.h>
#include <pvarium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE

static int rank, other;
static char out[1 << 16], in[1 << 16];
static volatile int done; /* keeps a last call from becoming a jump */

static void late(int which, int milliseconds)
{
    if (rank == which)
        usleep(1000 * milliseconds);
}

__attribute__((always_inline)) static inline void meet(MPI_Comm comm)
{
    done = MPI_Barrier(comm); /* meet */
}

__attribute__((noinline)) static void helper(int words)
{
    volatile char room[words]; /* its frame varies */
    room[0] = 0;
    done = MPI_Bcast(out, 1, MPI_INT, room[0], WORLD); /* helper */
}

static void lines(void)
{
    MPI_Comm named, unnamed;
    MPI_Comm_dup(WORLD, &named);
    MPI_Comm_set_name(named, "pair");
    MPI_Comm_split(WORLD, 0, 0, &unnamed); /* split */
    for (int i = 0; i < 4; i++) {
        late(1, i == 2 ? 150 : 50);
        MPI_Allreduce(out, in, 1, MPI_DOUBLE, MPI_SUM, named);  /* waits */
        MPI_Allreduce(out, in, 100, MPI_INT, MPI_SUM, unnamed); /* prompt */
    }
    for (int i = 0; i < 40; i++) {
        helper(100 + 16 * (i % 3)); /* first */
        if (i % 4 == 0)
            helper(100); /* second */
    }
    meet(WORLD); /* inlined */
    done = 0;
}

/* Each rank prints the bytes of its messages, for the test to sum. */
static void sizes(void)
{
    MPI_Datatype types[] = {MPI_CHAR, MPI_DOUBLE, MPI_DATATYPE_NULL};
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    srandom(1);
    for (int i = 0; i < 600; i++) {
        MPI_Type_contiguous(3 + i / 50, MPI_CHAR, &types[2]);
        MPI_Type_commit(&types[2]);
        for (int repeat = 0; repeat < 5; repeat++) {
            int count = (int)(random() % (1 << random() % 9)), size, tag = i % 7 ? 0 : -5;
            int peer = random() % 5 ? 1 : MPI_PROC_NULL;
            MPI_Type_size(types[i % 3], &size);
            if (rank == 0 && !MPI_Send(out, count, types[i % 3], peer, tag, WORLD)) /* sent */
                printf("%d\n", peer == 1 ? count * size : -1);
            if (rank == 1 && peer == 1 && tag == 0)
                MPI_Recv(in, sizeof in, MPI_BYTE, 0, 0, WORLD, IGNORE); /* received */
        }
        MPI_Type_free(&types[2]);
    }
}

static void *talk_to_self(void *comm)
{
    pvarium_region_begin("thread");
    for (int i = 0; i < 2000; i++) {
        MPI_Request request;
        int value;
        MPI_Irecv(&value, 1, MPI_INT, 0, 0, *(MPI_Comm *)comm, &request);
        MPI_Send(&i, 1, MPI_INT, 0, 0, *(MPI_Comm *)comm); /* threaded */
        MPI_Wait(&request, IGNORE);
    }
    pvarium_region_end("thread");
    return NULL;
}

static void threads(void)
{
    pthread_t ids[4];
    MPI_Comm comms[4];
    for (int i = 0; i < 4; i++)
        MPI_Comm_dup(MPI_COMM_SELF, &comms[i]);
    for (int i = 0; i < 4; i++)
        pthread_create(&ids[i], NULL, talk_to_self, &comms[i]);
    for (int i = 0; i < 4; i++)
        pthread_join(ids[i], NULL);
}

static void plugins(void)
{
    for (int i = 0; i < 4; i++) {
        void *plugin = dlopen(i % 2 ? "./second.so" : "./first.so", RTLD_NOW);
        for (int call = 0; call <= i; call++)
            ((void (*)(void))dlsym(plugin, "work"))();
        dlclose(plugin);
    }
}

static void step(const char *name, int milliseconds)
{
    pvarium_region_begin(name);
    late(1, milliseconds);
    meet(WORLD);
    pvarium_region_end(name);
}

static void regions(void)
{
    for (int i = 0; i < 2; i++) {
        pvarium_region_begin("loop");
        step("halo", 100);
        pvarium_region_begin("loop");
        step("solve", 50);
        pvarium_region_end("loop");
        pvarium_region_end("loop");
    }
    step("halo", 100);
    step("=a\tb\"<i>\xff", 0);
}

static void unbalanced(void)
{
    pvarium_region_end("stray");
    pvarium_region_begin("outer");
    for (int i = 0; i < 1000; i++)
        pvarium_region_begin("forgotten");
    pvarium_region_end("outer");
    step("after", 100);
    pvarium_region_begin(NULL);
}

static void pcontrol(void)
{
    MPI_Pcontrol(1, "phase");
    meet(WORLD);
    MPI_Pcontrol(-1, "phase");
    MPI_Pcontrol(1, (char *)8);
    meet(WORLD);
}

/* Each number takes another way down. */
__attribute__((noinline)) static void descend(int way)
{
    if (way == 0) {
        done = MPI_Barrier(MPI_COMM_SELF);
    } else if (way % 2) {
        descend(way / 2);
        done = getpid();
    } else {
        descend(way / 2);
        done = 2;
    }
    __asm__ volatile("");
}

/* More of everything than a record has room for. */
static void many(void)
{
    for (int i = 0; i < 3000; i++) {
        char name[32];
        snprintf(name, sizeof name, "name %d", i);
        MPI_Comm_set_name(MPI_COMM_SELF, name);
        pvarium_region_begin(name);
        MPI_Bcast(out, i, MPI_CHAR, 0, MPI_COMM_SELF);
        descend(i);
        pvarium_region_end(name);
    }
}

/* Both compute, then rank 0 waits in one call, then both compute. */
static void phases(void)
{
    usleep(300000);
    late(1, 400);
    MPI_Sendrecv(out, 1000, MPI_CHAR, other, 0, in, 1000, MPI_CHAR, other, 0, WORLD, IGNORE);
    usleep(300000);
}

static void files(void)
{
    MPI_File file;
    MPI_Request request;
    MPI_File_open(WORLD, "./big.dat", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    MPI_File_write_at_all(file, rank * 60000L, out, 60000, MPI_CHAR, IGNORE);
    MPI_File_read_at_all_begin(file, 0, in, 1000, MPI_CHAR);
    MPI_File_read_at_all_end(file, in, IGNORE);
    MPI_File_close(&file);
    for (int round = 0; round < 2; round++) {
        MPI_File_open(WORLD, "small.dat", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
        for (int i = 0; i < 5000; i++)
            MPI_File_write_at(file, 16L * (2 * i + rank), out, 16, MPI_CHAR, IGNORE);
        MPI_File_close(&file);
    }
    MPI_File_open(MPI_COMM_SELF, "big.dat", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
    MPI_File_iread_at(file, 0, in, 8, MPI_CHAR, &request);
    MPI_Wait(&request, IGNORE);
    MPI_File_close(&file);
}

static void await_file(const char *name)
{
    while (rank == 1 && access(name, F_OK) != 0)
        usleep(10000);
}

/* Rank 0 waits in three calls, each until the test makes a file. */
static void stages(void)
{
    MPI_Comm_set_name(MPI_COMM_WORLD, "all");
    pvarium_region_begin("stage");
    meet(WORLD);
    await_file("one");
    MPI_Allreduce(out, in, 1, MPI_INT, MPI_SUM, WORLD); /* stage one */
    for (int i = 0; i < 7; i++)
        MPI_Sendrecv(out, 10, MPI_CHAR, other, 0, in, 10, MPI_CHAR, other, 0, WORLD, IGNORE);
    await_file("stop");
    MPI_Bcast(out, 1, MPI_INT, 1, WORLD); /* stage two */
    pvarium_region_end("stage");
}

static struct watched {
    const char *name;
    int var_class, count;
    MPI_T_pvar_handle handle;
} watched[] = {
#define GROUP(prefix)                                                                              \
    {prefix "_calls", MPI_T_PVAR_CLASS_COUNTER, 0, 0},                                             \
        {prefix "_time", MPI_T_PVAR_CLASS_TIMER, 0, 0},                                            \
    {                                                                                              \
        prefix "_labels", MPI_T_PVAR_CLASS_GENERIC, 0, 0                                           \
    }
    GROUP("site"),
    GROUP("comm"),
    GROUP("region"),
    GROUP("file"),
    {"site_sizes", MPI_T_PVAR_CLASS_GENERIC, 0, 0},
    {"timeline_time", MPI_T_PVAR_CLASS_GENERIC, 0, 0}};

static void save_pvar(MPI_T_pvar_session session, const struct watched *pvar)
{
    void *values = calloc((size_t)pvar->count, sizeof(double));
    MPI_T_pvar_read(session, pvar->handle, values);
    FILE *file = fopen(pvar->name, "w");
    if (strstr(pvar->name, "_labels") || strstr(pvar->name, "_sizes"))
        fputs(values, file);
    else
        for (int i = 0; i < pvar->count; i++)
            fprintf(file, "%f\n",
                    pvar->var_class == MPI_T_PVAR_CLASS_TIMER ? ((double *)values)[i]
                                                              : (double)((uint64_t *)values)[i]);
    fclose(file);
    free(values);
}

/* An ordinary MPI_T client, whose rank 0 leaves a file for each pvar. */
static void client(void)
{
    MPI_T_pvar_session session;
    MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
    MPI_T_pvar_session_create(&session);
    struct watched *end = watched + sizeof watched / sizeof *watched;
    for (struct watched *pvar = watched; pvar < end; pvar++) {
        int index;
        MPI_T_pvar_get_index(pvar->name, pvar->var_class, &index);
        MPI_T_pvar_handle_alloc(session, index, NULL, &pvar->handle, &pvar->count);
        if (pvar->var_class == MPI_T_PVAR_CLASS_TIMER)
            MPI_T_pvar_start(session, pvar->handle);
    }
    pvarium_region_begin("all");
    lines();
    files();
    pvarium_region_end("all");
    for (struct watched *pvar = watched; rank == 0 && pvar < end; pvar++)
        save_pvar(session, pvar);
}

int main(int argc, char **argv)
{
#define SCENE(name)                                                                                \
    {                                                                                              \
#name, name                                                                                \
    }
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {SCENE(lines),      SCENE(sizes),    SCENE(threads), SCENE(plugins),
                  SCENE(regions),    SCENE(pcontrol), SCENE(many),    SCENE(phases),
                  SCENE(unbalanced), SCENE(files),    SCENE(stages),  SCENE(client)};
    int level = argc > 2 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE;
    if (strcmp(argv[1], "regions") == 0)
        pvarium_region_begin("main");
    MPI_Init_thread(NULL, NULL, level, &level);
    MPI_Comm_rank(WORLD, &rank);
    other = 1 - rank;
    usleep(15000); /* the quick wrappers wait for the cycle counter's calibration */
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        if (strcmp(argv[1], scenes[i].name) == 0)
            scenes[i].play();
    if (strcmp(argv[1], "regions") == 0)
        pvarium_region_end("main");
    return MPI_Finalize();
}
