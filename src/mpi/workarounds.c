#include "mpi/workarounds.h"

#include "common/array.h"
#include "common/elf.h"
#include "mpi/pmpi.h"

#include <dlfcn.h>
#include <string.h>

/* How Open MPI describes a class of its objects. */
struct opal_class {
    const char *name;
    const struct opal_class *parent;
    void (*construct)(void *object), (*destruct)(void *object);
    int is_initialized, depth;
    void *constructors, *destructors;
    size_t size;
};

static const struct opal_class *mended;

static void *find(const char *name)
{
    return name ? symbols_as_bound_in(pmpi.library, name) : NULL;
}

static void clear_own_members(void *object)
{
    memset((char *)object + mended->parent->size, 0, mended->size - mended->parent->size);
}

void pmpi_add_missing_constructor(void)
{
    struct opal_class *class = find(pmpi.quirks.class_without_constructor);
    if (class && !class->construct && class->parent && class->parent->size < class->size) {
        mended = class;
        class->construct = clear_own_members;
    }
}

static bool find_slow_library(const struct elf_object *object, void *soname)
{
    return strcmp(basename(object->info.dlpi_name), soname) == 0;
}

static int close_all_but_slow_libraries(void *handle)
{
    for (int i = 0; i < ARRAY_LENGTH(pmpi.quirks.slow_libraries); i++)
        if (elf_visit(find_slow_library, (char *)pmpi.quirks.slow_libraries[i]))
            dlopen(pmpi.quirks.slow_libraries[i], RTLD_LAZY | RTLD_NOLOAD);
    return dlclose(handle);
}

static void *choose_dlclose(struct elf_reference reference, void *unused)
{
    (void)unused;
    return strcmp(reference.name, "dlclose") == 0 ? (void *)close_all_but_slow_libraries
                                                  : reference.bound;
}

static bool rebind_dlclose(const struct elf_object *object, void *unused)
{
    if (pmpi_holds_code(object->dynamic))
        elf_rebind(object, choose_dlclose, unused);
    return false;
}

void pmpi_keep_slow_libraries(void)
{
    if (pmpi.quirks.slow_libraries[0])
        elf_visit(rebind_dlclose, NULL);
}

void pmpi_learn_peers_early(void)
{
    uint32_t *limit = find(pmpi.quirks.early_peers_limit);
    if (limit)
        *limit = INT32_MAX;
}

void pmpi_skip_last_barrier(void)
{
    bool *is_skipped = find(pmpi.quirks.no_last_barrier_switch);
    if (is_skipped)
        *is_skipped = true;
}
