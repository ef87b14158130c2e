/* An MPI program that does what its arguments say, in order. "+" ends the arguments that it reads.
 * An action such as 1:send=2 runs on rank 1 only. */
#include <dlfcn.h>
#include <fcntl.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    BULK_BYTES = 8 << 20
};

static int rank;

static void require(int condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "script: %s failed\n", what);
        exit(99);
    }
}

static void transfer(int peer, int bytes, int sending)
{
    static char data[BULK_BYTES];
    if (sending)
        MPI_Send(data, bytes, MPI_CHAR, peer, 0, MPI_COMM_WORLD);
    else
        MPI_Recv(data, BULK_BYTES, MPI_CHAR, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void swap_with(int peer)
{
    MPI_Sendrecv_replace(&(int){0}, 1, MPI_INT, peer, 0, peer, 0, MPI_COMM_WORLD,
                         MPI_STATUS_IGNORE);
}

/* Takes what has been freed. */
static void fill_heap(void)
{
    static void *volatile blocks[20000];
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        blocks[i] = memset(malloc(16 + i % 2000), 0x55, 16 + i % 2000);
}

static void talk_to_all(void)
{
    int out[64] = {0}, in[64];
    MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_INT, MPI_COMM_WORLD);
    MPI_Gather(out, 1, MPI_INT, in, 1, MPI_INT, 0, MPI_COMM_WORLD);
}

static void sum_ranks(void)
{
    int size, sum;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
    require(sum == size * (size - 1) / 2, "sum");
}

/* Each of two ranks uses every kind of access on the other. */
static void access_window(void)
{
    int cells[3] = {0}, got, fetched, swapped;
    int other = 1 - rank, seven = 7, zero = 0;
    MPI_Win win;
    MPI_Win_create(cells, sizeof cells, sizeof *cells, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    MPI_Win_lock_all(0, win);
    MPI_Put(&seven, 1, MPI_INT, other, 0, 1, MPI_INT, win);
    MPI_Accumulate(&seven, 1, MPI_INT, other, 1, 1, MPI_INT, MPI_SUM, win);
    MPI_Win_flush(other, win);
    MPI_Get(&got, 1, MPI_INT, other, 0, 1, MPI_INT, win);
    MPI_Fetch_and_op(&seven, &fetched, MPI_INT, other, 1, MPI_SUM, win);
    MPI_Compare_and_swap(&seven, &zero, &swapped, MPI_INT, other, 2, win);
    MPI_Win_unlock_all(win);
    MPI_Win_free(&win);
    require(got == 7 && fetched == 7 && swapped == 0 && cells[1] == 14 && cells[2] == 7, "window");
}

static int talk_when_deleted(MPI_Comm comm, int keyval, void *value, void *extra)
{
    (void)comm, (void)keyval, (void)value, (void)extra;
    talk_to_all();
    return MPI_SUCCESS;
}

static void talk_during_finalize(void)
{
    int keyval;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, talk_when_deleted, &keyval, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, keyval, NULL);
}

static void print_grid(int nnodes)
{
    int dims[2] = {0, 0};
    MPI_Dims_create(nnodes, 2, dims);
    printf("grid %d x %d\n", dims[0], dims[1]);
}

/* The first side is fixed. */
static void print_grid_with_side(int side)
{
    int dims[3] = {side, 0, 0};
    MPI_Dims_create(36 * side, 3, dims);
    printf("grid %d x %d x %d\n", dims[0], dims[1], dims[2]);
}

/* Such as 4x1. */
static void make_cart(const char *sides)
{
    int dims[3], periods[3] = {0};
    int ndims = sscanf(sides, "%dx%dx%d", &dims[0], &dims[1], &dims[2]);
    MPI_Cart_create(MPI_COMM_WORLD, ndims, dims, periods, 0, &(MPI_Comm){0});
}

/* Such as 100x8: so many messages of so many bytes, to the next rank. */
static void pass_around(const char *load)
{
    static char out[1 << 16], in[sizeof out];
    int count, bytes, size;
    require(sscanf(load, "%dx%d", &count, &bytes) == 2 && bytes <= (int)sizeof out, load);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    while (count-- > 0)
        MPI_Sendrecv(out, bytes, MPI_CHAR, (rank + 1) % size, 0, in, bytes, MPI_CHAR,
                     (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void put_often(int count)
{
    int cell = 0;
    MPI_Win win;
    MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    MPI_Win_fence(0, win);
    while (count-- > 0)
        MPI_Accumulate(&rank, 1, MPI_INT, 1 - rank, 0, 1, MPI_INT, MPI_SUM, win);
    MPI_Win_fence(0, win);
    MPI_Win_free(&win);
}

static void print_surroundings(void)
{
    int level, pending;
    MPI_Query_thread(&level);
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &pending, MPI_STATUS_IGNORE);
    printf("thread level %d, message pending %d\n", level, pending);
}

static MPI_T_cvar_handle cvar_named(const char *name)
{
    int index, count;
    MPI_T_cvar_handle handle;
    require(MPI_T_cvar_get_index(name, &index) == MPI_SUCCESS, name);
    require(MPI_T_cvar_handle_alloc(index, NULL, &handle, &count) == MPI_SUCCESS, name);
    return handle;
}

static void read_every_cvar(void)
{
    static char value[1 << 16];
    int total = 0, count, read = 0;
    MPI_T_cvar_get_num(&total);
    for (int index = 0; index < total; index++) {
        MPI_T_cvar_handle handle;
        if (MPI_T_cvar_handle_alloc(index, NULL, &handle, &count) == MPI_SUCCESS) {
            read += MPI_T_cvar_read(handle, value) == MPI_SUCCESS;
            MPI_T_cvar_handle_free(&handle);
        }
    }
    require(read > 100, "reading the MPI library's cvars");
}

/* Prints how many pvars and cvars the MPI library itself can describe. Its MPI_T must be open. */
static void count_mpi_variables(const char *library)
{
    void *host = dlopen(library, RTLD_LAZY);
#define HOSTS(name) ((__typeof__(name) *)dlsym(host, #name))
    int total, pvars = 0, cvars = 0;
    HOSTS(PMPI_T_pvar_get_num)(&total);
    while (total-- > 0)
        pvars += !HOSTS(PMPI_T_pvar_get_info)(total, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
                                              NULL, NULL, NULL, NULL);
    HOSTS(PMPI_T_cvar_get_num)(&total);
    while (total-- > 0)
        cvars += !HOSTS(PMPI_T_cvar_get_info)(total, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
                                              NULL);
    printf("%d %d\n", pvars, cvars);
}

static void start_mpi(int threaded)
{
    if (threaded)
        MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &(int){0});
    else
        MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
}

#ifdef MPI_SESSION_NULL
static MPI_Session session;

static void open_session_and_talk(void)
{
    MPI_Group group;
    MPI_Comm comm;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "script", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    MPI_Comm_rank(comm, &rank);
    MPI_Sendrecv_replace(&(int){0}, 1, MPI_INT, rank, 0, rank, 0, comm, MPI_STATUS_IGNORE);
    MPI_Barrier(comm);
    MPI_Comm_free(&comm);
    MPI_Group_free(&group);
}
#endif

/* The example library. */
static void *pool;

static void use_pool(int bytes)
{
    void *(*take)(size_t) = dlsym(pool, "pool_take");
    void (*give_back)(void *, size_t) = dlsym(pool, "pool_give_back");
    give_back(take(bytes), bytes);
}

/* The result file gets the number of the descriptor that the program has closed. */
static void reuse_descriptor(int fd)
{
    int file = open("result", O_WRONLY | O_CREAT | O_APPEND, 0600);
    require(dup2(file, fd) == fd && write(fd, "42\n", 3) == 3, "reuse");
}

static void fork_and_wait(int nnodes)
{
    pid_t child = fork();
    if (child == 0 && nnodes > 0)
        MPI_Dims_create(nnodes, 2, (int[2]){0});
    if (child == 0)
        exit(0);
    waitpid(child, NULL, 0);
}

/* Long enough for a launcher to kill this rank, if it takes another's exit for a failure. */
static void outlive_the_others(void)
{
    usleep(400000);
    puts("outlived");
}

static void await_file(const char *path)
{
    while (access(path, F_OK) != 0)
        usleep(10000);
}

/* MPICH 5 takes the first rank's exit for a failure here, and kills the others. */
static void sum_and_finalize(void)
{
    sum_ranks();
    MPI_Finalize();
    await_file("stop");
}

/* Rank `peer` of a communicator that lists the world backwards. */
static void receive_backwards(int peer)
{
    MPI_Comm backwards;
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &backwards);
    if (rank == 0)
        MPI_Recv(&(int){0}, 1, MPI_INT, peer, 0, backwards, MPI_STATUS_IGNORE);
}

static void write_together(const char *path)
{
    MPI_File file;
    MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    MPI_File_write_all(file, &(int){0}, 1, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
}

/* It may hold %d, for the communicator's number. */
static char comm_name[MPI_MAX_OBJECT_NAME];

/* Every other one is named only after its first use. */
static void use_comms(int count)
{
    for (int i = 0; i < count; i++) {
        MPI_Comm comm;
        char name[MPI_MAX_OBJECT_NAME];
        snprintf(name, sizeof name, comm_name, i);
        MPI_Comm_dup(MPI_COMM_WORLD, &comm);
        if (i % 2)
            MPI_Barrier(comm);
        MPI_Comm_set_name(comm, name);
        MPI_Barrier(comm);
        MPI_Comm_free(&comm);
    }
}

static struct {
    MPI_T_pvar_session session;
    MPI_T_pvar_handle handle;
} counter;

static void watch_counter(const char *name)
{
    int index = -1;
    MPI_T_pvar_get_index(name, MPI_T_PVAR_CLASS_COUNTER, &index);
    MPI_T_pvar_session_create(&counter.session);
    require(!MPI_T_pvar_handle_alloc(counter.session, index, NULL, &counter.handle, &(int){0}),
            name);
}

static void print_counter(void)
{
    unsigned long long count;
    require(!MPI_T_pvar_read(counter.session, counter.handle, &count), "read");
    printf("%llu\n", count);
}

static void act(const char *action, const char *text, int number)
{
#define ON(name, statement)                                                                        \
    if (strcmp(action, name) == 0) {                                                               \
        statement;                                                                                 \
        return;                                                                                    \
    }
    ON("init", start_mpi(0))
    ON("init-threads", start_mpi(1))
    ON("finalize", MPI_Finalize())
#ifdef MPI_SESSION_NULL
    ON("session", open_session_and_talk())
    ON("session-end", MPI_Session_finalize(&session))
#endif
    ON("t-init", require(!MPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}), action))
    ON("t-finalize", require(!MPI_T_finalize(), action))
    ON("t-finalize-refused", require(MPI_T_finalize() == MPI_T_ERR_NOT_INITIALIZED, action))
    ON("read-cvars", read_every_cvar())
    ON("count-mpi-variables", count_mpi_variables(text))
    ON("find-cvar", cvar_named(text))
    ON("load", require((pool = dlopen(text, RTLD_NOW)) != NULL, action))
    ON("pool", use_pool(number))
    ON("unload", require(!dlclose(pool), action))
    ON("on", require(!MPI_T_cvar_write(cvar_named(text), &(int){1}), text))
    ON("off", require(!MPI_T_cvar_write(cvar_named(text), &(int){0}), text))
    ON("output", require(!MPI_T_cvar_write(cvar_named("PVARIUM_OUTPUT"), text), action))
    ON("dims", print_grid(number))
    ON("dims-with-side", print_grid_with_side(number))
    ON("cart", make_cart(text))
    ON("pass", pass_around(text))
    ON("puts", put_often(number))
    ON("pause", usleep(1000 * number))
    ON("send", transfer(number, 1, 1))
    ON("bulk", transfer(number, BULK_BYTES, 1))
    ON("receive", transfer(number, 0, 0))
    ON("swap", swap_with(number))
    ON("talk", talk_to_all())
    ON("sum", sum_ranks())
    ON("window", access_window())
    ON("talk-in-finalize", talk_during_finalize())
    ON("write", write_together(text))
    ON("name", snprintf(comm_name, sizeof comm_name, "%s", text))
    ON("comms", use_comms(number))
    ON("pcontrol", MPI_Pcontrol(number, "region"))
    ON("watch", watch_counter(text))
    ON("print-watched", print_counter())
    ON("surroundings", print_surroundings())
    ON("chdir", require(!chdir(text), action))
    ON("rmdir", require(!rmdir(text), action))
    ON("file-limit", require(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){number, number}), action))
    ON("reuse", reuse_descriptor(number))
    ON("fork", fork_and_wait(number))
    ON("fill-heap", fill_heap())
    ON("outlive", outlive_the_others())
    ON("finalize-at-exit", atexit(sum_and_finalize))
    ON("await", await_file(text))
    ON("receive-backwards", receive_backwards(number))
    ON("abort", MPI_Abort(MPI_COMM_WORLD, number))
    ON("raise", raise(number))
    ON("exit", exit(number))
    require(0, action);
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 1; i < argc && strcmp(argv[i], "+") != 0; i++) {
        char copy[4096], *action;
        snprintf(copy, sizeof copy, "%s", argv[i]);
        long only_on = strtol(copy, &action, 10);
        if (*action == ':' && only_on != rank)
            continue;
        char *text = action + (*action == ':');
        action = strsep(&text, "=");
        act(action, text ? text : "", text ? (int)strtol(text, NULL, 10) : 0);
    }
    return 0;
}
