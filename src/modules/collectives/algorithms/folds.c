#include "modules/collectives/algorithms/folds.h"

#include "common/array.h"

#include <string.h>

/* The buffers need not be aligned. */
#define FOLD(name, Number, result)                                                                 \
    static void name(const void *lowers, void *highers, int count)                                 \
    {                                                                                              \
        for (size_t at = 0; at < (size_t)count * sizeof(Number); at += sizeof(Number)) {           \
            Number lower, higher;                                                                  \
            memcpy(&lower, (const char *)lowers + at, sizeof lower);                               \
            memcpy(&higher, (char *)highers + at, sizeof higher);                                  \
            higher = (result);                                                                     \
            memcpy((char *)highers + at, &higher, sizeof higher);                                  \
        }                                                                                          \
    }

/* Integers are added as unsigned ones, which wrap around. */
#define FOLDS(name, Number, Summand)                                                               \
    FOLD(sum_of_##name, Summand, higher + lower)                                                   \
    FOLD(max_of_##name, Number, higher > lower ? higher : lower)                                   \
    FOLD(min_of_##name, Number, higher < lower ? higher : lower)                                   \
    static const struct folds name = {sum_of_##name, max_of_##name, min_of_##name};

struct folds {
    fold_function *sum, *max, *min;
};

FOLDS(floats, float, float)
FOLDS(doubles, double, double)
FOLDS(narrow_integers, int32_t, uint32_t)
FOLDS(wide_integers, int64_t, uint64_t)

static const struct folds *folds_of(const struct element *element)
{
    /* By size, since that of Fortran's types depends on how the MPI library was built. */
    const struct {
        MPI_Datatype datatype;
        MPI_Count size;
        const struct folds *folds;
    } kinds[] = {
        {MPI_DOUBLE, 8, &doubles},
        {MPI_DOUBLE_PRECISION, 8, &doubles},
        {MPI_FLOAT, 4, &floats},
        {MPI_REAL, 4, &floats},
        {MPI_INT, 4, &narrow_integers},
        {MPI_INTEGER, 4, &narrow_integers},
        {MPI_INT32_T, 4, &narrow_integers},
        {MPI_INT64_T, 8, &wide_integers},
        {MPI_LONG, 8, &wide_integers},
        {MPI_LONG_LONG, 8, &wide_integers},
    };
    for (int i = 0; i < ARRAY_LENGTH(kinds); i++)
        if (kinds[i].datatype == element->datatype && kinds[i].size == element->size)
            return kinds[i].folds;
    return NULL;
}

fold_function *fold_for(const struct element *element)
{
    const struct folds *folds = folds_of(element);
    if (!folds)
        return NULL;
    if (element->op == MPI_SUM)
        return folds->sum;
    if (element->op == MPI_MAX)
        return folds->max;
    return element->op == MPI_MIN ? folds->min : NULL;
}

bool fold_may_be_users(MPI_Op op)
{
    const MPI_Op predefined[] = {MPI_SUM,  MPI_MAX,  MPI_MIN, MPI_PROD, MPI_LAND,   MPI_LOR,
                                 MPI_LXOR, MPI_BAND, MPI_BOR, MPI_BXOR, MPI_MAXLOC, MPI_MINLOC};
    for (int i = 0; i < ARRAY_LENGTH(predefined); i++)
        if (op == predefined[i])
            return false;
    return true;
}
