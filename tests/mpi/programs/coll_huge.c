/* Each algorithm on more than 2 GiB, and where MPI allows it on more than INT_MAX elements. */
#include "coll_test.h"

#include <sys/mman.h>

#define BYTES ((1ULL << 31) + (1 << 20) + 8)

#if MPI_VERSION >= 4
#define SIZED(name, ...) MPI_##name##_c(__VA_ARGS__)
#define ELEMENTS BYTES, MPI_BYTE
#else
#define SIZED(name, ...) MPI_##name(__VA_ARGS__)
#define ELEMENTS BYTES / 8, MPI_UINT64_T
#endif

enum {
    STRIDE = 1000003 /* between the bytes that are checked, which include the last */
};

static unsigned char *data;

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
                     MPI_BXOR, 0, WORLD);
    if (is(collective, "scan"))
        return SIZED(Scan, MPI_IN_PLACE, data, ELEMENTS, MPI_BXOR, WORLD);
    return SIZED(Allreduce, MPI_IN_PLACE, data, ELEMENTS, MPI_BXOR, WORLD);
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
    EACH_OWN(own)
        if (!is(own->collective, "barrier") && strstr(only, own->algorithm))
            check(own);
}

/* The argument lists the algorithms. */
int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_is_cut_short)};
    only = argv[argc - 1];
    start_job(MPI_THREAD_SINGLE);
    return RUN_JOB(tests);
}
