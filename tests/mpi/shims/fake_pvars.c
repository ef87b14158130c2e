/* Preloaded behind the provider, this gives the MPI library awkward pvars that no packaged MPI has.
 */
#include <dlfcn.h>
#include <limits.h>
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct fake {
    const char *name;
    MPI_Datatype type;
    int var_class, count;
    union {
        unsigned long long numbers[3];
        double real;
    } value;
    int adjustable, unreadable;
};

static const struct fake fakes[] = {
    {"dims_calls", MPI_UNSIGNED_LONG_LONG, MPI_T_PVAR_CLASS_COUNTER, 1, .value = {{41}}},
    {"dims_calls", MPI_UNSIGNED_LONG_LONG, MPI_T_PVAR_CLASS_SIZE, 1, .value = {{42}}},
    {"fake_huge", MPI_UNSIGNED_LONG_LONG, MPI_T_PVAR_CLASS_LEVEL, 1, .value = {{~0ULL}}},
    {"fake_nan", MPI_DOUBLE, MPI_T_PVAR_CLASS_LEVEL, 1, .value.real = NAN},
    {"fake_array\xff", MPI_UNSIGNED_LONG_LONG, MPI_T_PVAR_CLASS_SIZE, 3, .value = {{1, 2, 3}}},
    {"fake_switches", MPI_UNSIGNED_LONG_LONG, MPI_T_PVAR_CLASS_AGGREGATE, 1, .adjustable = 1},
    {"fake_broken", MPI_UNSIGNED_LONG_LONG, MPI_T_PVAR_CLASS_LEVEL, 1, .unreadable = 1},
    {"fake_late", MPI_UNSIGNED_LONG_LONG, MPI_T_PVAR_CLASS_COUNTER, 1, .value = {{1}}},
};

static int published = sizeof fakes / sizeof *fakes - 1;

int PMPI_Finalize(void)
{
    published++;
    return ((int (*)(void))dlsym(RTLD_NEXT, "PMPI_Finalize"))();
}

int PMPI_T_pvar_get_num(int *count)
{
    *count = published;
    return MPI_SUCCESS;
}

int PMPI_T_category_changed(int *stamp)
{
    *stamp = INT_MAX - 1;
    return MPI_SUCCESS;
}

#define GIVE(out, value) ((out) ? (void)(*(out) = (value)) : (void)0)

static void give_string(char *buffer, int *length, const char *string)
{
    if (length)
        *length = snprintf(buffer, buffer ? *length : 0, "%s", string) + 1;
}

int PMPI_T_pvar_get_info(int index, char *name, int *name_len, int *verbosity, int *var_class,
                         MPI_Datatype *datatype, MPI_T_enum *enumtype, char *desc, int *desc_len,
                         int *bind, int *readonly, int *continuous, int *atomic)
{
    give_string(name, name_len, fakes[index].name);
    if (!fakes[index].unreadable)
        give_string(desc, desc_len, "Made up.");
    GIVE(verbosity, MPI_T_VERBOSITY_USER_BASIC);
    GIVE(var_class, fakes[index].var_class);
    GIVE(datatype, fakes[index].type);
    GIVE(enumtype, MPI_T_ENUM_NULL);
    GIVE(bind, MPI_T_BIND_NO_OBJECT);
    GIVE(readonly, !fakes[index].adjustable);
    GIVE(continuous, !fakes[index].adjustable);
    GIVE(atomic, fakes[index].adjustable);
    return MPI_SUCCESS;
}

#define UNUSED __attribute__((unused))
#define FAKE(handle) ((struct fake *)(handle))

int PMPI_T_pvar_handle_alloc(MPI_T_pvar_session session UNUSED, int index, void *object UNUSED,
                             MPI_T_pvar_handle *handle, int *count)
{
    struct fake *copy = malloc(sizeof *copy);
    *copy = fakes[index];
    *handle = (MPI_T_pvar_handle)copy;
    *count = fakes[index].count;
    return MPI_SUCCESS;
}

int PMPI_T_pvar_handle_free(MPI_T_pvar_session session UNUSED, MPI_T_pvar_handle *handle)
{
    free(*handle);
    return MPI_SUCCESS;
}

/* fake_switches counts its own starts and stops. */
int PMPI_T_pvar_start(MPI_T_pvar_session session UNUSED, MPI_T_pvar_handle handle)
{
    FAKE(handle)->value.numbers[0]++;
    return MPI_SUCCESS;
}

int PMPI_T_pvar_stop(MPI_T_pvar_session session UNUSED, MPI_T_pvar_handle handle)
    __attribute__((alias("PMPI_T_pvar_start")));

static int read_value(const struct fake *fake, void *buf)
{
    memcpy(buf, &fake->value, fake->count * sizeof *fake->value.numbers);
    return fake->unreadable ? MPI_ERR_UNKNOWN : MPI_SUCCESS;
}

int PMPI_T_pvar_read(MPI_T_pvar_session session UNUSED, MPI_T_pvar_handle handle, void *buf)
{
    return read_value(FAKE(handle), buf);
}

int PMPI_T_pvar_write(MPI_T_pvar_session session UNUSED, MPI_T_pvar_handle handle, const void *buf)
{
    FAKE(handle)->value.numbers[0] = *(const unsigned long long *)buf;
    return MPI_SUCCESS;
}

int PMPI_T_pvar_reset(MPI_T_pvar_session session UNUSED, MPI_T_pvar_handle handle)
{
    FAKE(handle)->value.numbers[0] = 0;
    return MPI_SUCCESS;
}

int PMPI_T_pvar_readreset(MPI_T_pvar_session session UNUSED, MPI_T_pvar_handle handle, void *buf)
{
    int status = read_value(FAKE(handle), buf);
    FAKE(handle)->value.numbers[0] = 0;
    return status;
}
