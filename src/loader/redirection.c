#include "loader/redirection.h"

#include "common/elf.h"
#include "common/log.h"
#include "common/symbols.h"
#include "loader/table.h"
#include "loader/visibility.h"

#include <string.h>

enum {
    MOST_BYTES_SEARCHED = 16 << 20
};

/* The dynamic linker's lock guards it. */
static struct {
    struct library_span span; /* of the MPI library */
    void *originals[ROUTED_COUNT];
    bool has_profiler[ROUTED_COUNT], has_other_pmpi[ROUTED_COUNT];
    bool has_pmpi_in_front;
    unsigned long long removals;
    int objects_seen;
} redirection;

struct survey {
    struct elf_object mpi;
    bool is_past_own;
    int count, seen_before;
    void (*tell)(const struct elf_object *object);
};

void *redirection_original(int routed)
{
    return redirection.originals[routed];
}

static bool note_others(const struct elf_object *object, void *context)
{
    struct survey *survey = context;
    survey->is_past_own |= symbols_is_own(object->dynamic);
    if (object->dynamic == survey->mpi.dynamic || visibility_is_pvarium(object) ||
        !elf_mentions(object, "MPI_"))
        return false;
    for (int i = 0; i < ROUTED_COUNT; i++) {
        bool has_mpi = elf_find(object, route_pmpi_names[i] + 1),
             has_pmpi = elf_find(object, route_pmpi_names[i]);
        redirection.has_profiler[i] |= has_mpi;
        redirection.has_other_pmpi[i] |= has_pmpi && !has_mpi;
        redirection.has_pmpi_in_front |= has_pmpi && !survey->is_past_own;
    }
    return false;
}

static void redirect_symbol(const struct elf_object *mpi, const char *name, int routed)
{
    ElfW(Sym) *symbol = elf_find(mpi, name);
    if (symbol)
        symbol->st_value = (uintptr_t)route_inner_entries[routed] - mpi->info.dlpi_addr;
}

/* Where MPI was linked and no profiler is there, a PMPI name stays the way past all tools. A
 * library that replaces only that name stands behind pvarium, and must still reach MPI. */
static void redirect_library(struct survey *survey, bool is_late)
{
    const struct elf_object *mpi = &survey->mpi;
    redirection.span = symbols_span_of(mpi->dynamic);
    elf_visit(note_others, survey);
    bool is_writable = elf_set_symbols_writable(mpi, true);
    for (int i = 0; i < ROUTED_COUNT; i++) {
        const ElfW(Sym) *symbol = elf_find(mpi, route_pmpi_names[i]);
        redirection.originals[i] = symbol ? elf_address(mpi, symbol->st_value) : NULL;
        if (!symbol || !is_writable || redirection.has_other_pmpi[i])
            continue;
        redirect_symbol(mpi, route_pmpi_names[i] + 1, i);
        if (is_late || redirection.has_profiler[i])
            redirect_symbol(mpi, route_pmpi_names[i], i);
    }
    elf_set_symbols_writable(mpi, false);
}

static void *redirect_address(void *address)
{
    for (int i = 0; span_holds(redirection.span, address) && i < ROUTED_COUNT; i++)
        if (redirection.originals[i] == address && !redirection.has_other_pmpi[i])
            return route_inner_entries[i];
    return address;
}

/* A lazy reference to a PMPI name is bound now, since under RTLD_DEEPBIND it would find the
 * library's. */
static void *redirect_reference(struct elf_reference reference, void *object_span)
{
    bool is_lazy =
        span_holds(*(struct library_span *)object_span, reference.bound) && !reference.is_defined;
    const struct route *route =
        is_lazy && !redirection.has_pmpi_in_front && text_begins_with(reference.name, "PMPI_")
            ? route_named(reference.name + 1)
            : NULL;
    bool is_plain =
        route && redirection.originals[route - routes] && !redirection.has_profiler[route - routes];
    return is_plain ? (void *)route_inner_entries[route - routes]
                    : redirect_address(reference.bound);
}

/* A profiler's constructor may have run before ours, and have kept what dlsym gave it. */
static void redirect_variables(const struct elf_object *object)
{
    for (int i = 0; i < object->info.dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &object->info.dlpi_phdr[i];
        if (part->p_type != PT_LOAD || !(part->p_flags & PF_W) ||
            part->p_memsz > MOST_BYTES_SEARCHED)
            continue;
        void **word =
            elf_address(object, (part->p_vaddr + sizeof *word - 1) / sizeof *word * sizeof *word);
        for (void **end = word + part->p_memsz / sizeof *word - 1; word < end; word++)
            if (redirect_address(*word) != *word)
                elf_store(object, word, redirect_address(*word));
    }
}

static bool redirect_profiler(const struct elf_object *object, void *unused)
{
    (void)unused;
    if (!span_holds(redirection.span, object->dynamic) && !visibility_is_pvarium(object) &&
        (elf_find(object, "MPI_Init") || elf_find(object, "MPI_Finalize")))
        redirect_variables(object);
    return false;
}

static bool redirect_newcomer(const struct elf_object *object, void *context)
{
    struct survey *survey = context;
    if (survey->count++ < survey->seen_before)
        return false;
    if (survey->tell)
        survey->tell(object);
    if (span_holds(redirection.span, object->dynamic) || !elf_mentions(object, "MPI_"))
        return false;
    struct library_span span = symbols_span_of(object->dynamic);
    elf_rebind(object, redirect_reference, &span);
    return false;
}

static bool find_mpi(const struct elf_object *object, void *context)
{
    struct survey *survey = context;
    /* After a dlclose, the places in the list tell nothing. */
    if (object->info.dlpi_subs != redirection.removals)
        survey->seen_before = 0;
    redirection.removals = object->info.dlpi_subs;
    bool is_new = survey->count++ >= survey->seen_before;
    if (!survey->mpi.dynamic && (is_new || span_holds(redirection.span, object->dynamic)) &&
        visibility_is_mpi_library(object))
        survey->mpi = *object;
    return false;
}

static bool is_redirected(const struct elf_object *mpi)
{
    const ElfW(Sym) *symbol = elf_find(mpi, "MPI_Comm_free");
    return span_holds(redirection.span, mpi->dynamic) &&
           (!symbol || redirection.has_other_pmpi[ROUTED_MPI_Comm_free] ||
            symbols_is_own(elf_address(mpi, symbol->st_value)));
}

void redirection_follow_loads(bool is_late, void (*tell)(const struct elf_object *object))
{
    struct survey survey = {.seen_before = redirection.objects_seen, .tell = tell};
    elf_visit(find_mpi, &survey);
    redirection.objects_seen = survey.count;
    survey.count = 0;
    if (!survey.mpi.dynamic)
        return;
    if (!is_redirected(&survey.mpi))
        redirect_library(&survey, is_late);
    elf_visit(is_late ? redirect_newcomer : redirect_profiler, &survey);
}
