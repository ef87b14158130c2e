/* Each algorithm on more than 2 GiB, and where MPI allows it on more than INT_MAX elements. */
#include "coll_test.h"

#include <sys/mman.h>

#define BYTES ((1ULL << 31) + (1 << 20) + 8)

#if MPI_VERSION >= 4
#define SIZED(name, ...) MPI_##name##_c(__VA_ARGS__)
#define ELEMENTS BYTES, MPI_BYTE
#define ELEMENT_BYTES 1
#else
#define SIZED(name, ...) MPI_##name(__VA_ARGS__)
#define ELEMENTS BYTES / 8, MPI_UINT64_T
#define ELEMENT_BYTES 8
#endif

enum {
    STRIDE = 1000003 /* between the bytes that are checked, which include the last */
};

static unsigned char *data;
static MPI_Op toggling;

/* MPI_BXOR, but by words. MPICH's goes byte by byte, which takes most of the test's time. */
static void toggle(void *in, void *inout, int *count, MPI_Datatype *datatype)
{
    (void)datatype;
    unsigned char *from = in, *to = inout;
    size_t bytes = (size_t)*count * ELEMENT_BYTES, place = 0;
    for (uint64_t words[2]; place + sizeof *words <= bytes; place += sizeof *words) {
        memcpy(&words[0], from + place, sizeof *words);
        memcpy(&words[1], to + place, sizeof *words);
        memcpy(to + place, &(uint64_t){words[0] ^ words[1]}, sizeof *words);
    }
    for (; place < bytes; place++)
        to[place] ^= from[place];
}

static unsigned char mark(size_t place, int of_rank)
{
    return (unsigned char)(place / STRIDE * (of_rank + 2) + 1);
}

static int call_in_place(const char *collective)
{
    if (is(collective, "bcast"))
        return SIZED(Bcast, data, ELEMENTS, 0, WORLD);
    if (is(collective, "reduce"))
        return SIZED(Reduce, rank == 0 ? MPI_IN_PLACE : data, rank == 0 ? data : NULL, ELEMENTS,
                     toggling, 0, WORLD);
    if (is(collective, "scan"))
        return SIZED(Scan, MPI_IN_PLACE, data, ELEMENTS, toggling, WORLD);
    return SIZED(Allreduce, MPI_IN_PLACE, data, ELEMENTS, toggling, WORLD);
}

static void check(const struct own *own)
{
    for (size_t place = (BYTES - 1) % STRIDE; place < BYTES; place += STRIDE)
        data[place] = mark(place, rank);
    force(own->collective, own->algorithm);
    RUNS(own->collective, own->algorithm, call_in_place(own->collective));
    int operands = is(own->collective, "bcast") ? 1 : is(own->collective, "scan") ? rank + 1 : size;
    for (size_t place = (BYTES - 1) % STRIDE; place < BYTES; place += STRIDE) {
        unsigned char wanted = 0;
        for (int other = 0; other < operands; other++)
            wanted ^= mark(place, other);
        assert_true(data[place] == wanted || (rank > 0 && is(own->collective, "reduce")));
    }
}

static const char *only;

TEST(nothing_is_cut_short)
{
    data = mmap(NULL, BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(data, MAP_FAILED);
    madvise(data, BYTES, MADV_HUGEPAGE);
    OK(MPI_Op_create(toggle, true, &toggling));
    EACH_OWN(own)
        if (!is(own->collective, "barrier") && strstr(only, own->algorithm))
            check(own);
    OK(MPI_Op_free(&toggling));
}

/* The argument lists the algorithms. */
int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_is_cut_short)};
    only = argv[argc - 1];
    start_job(MPI_THREAD_SINGLE);
    return RUN_JOB(tests);
}
