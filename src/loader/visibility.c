#include "loader/visibility.h"

#include "common/compiler.h"
#include "common/elf.h"
#include "common/symbols.h"
#include "config.h"

#include <dlfcn.h>
#include <string.h>

extern HIDDEN const struct wrapper_export first_export[] __asm__("__start_pvarium_exports");
extern HIDDEN const struct wrapper_export end_of_exports[] __asm__("__stop_pvarium_exports");

enum {
    NAME_SIZE = 64
};

/* Every MPI has the PMPI names, which the serial stand-ins of some libraries lack. */
static const char *profiling_name(const char *name, char room[NAME_SIZE])
{
    if (name[0] == 'P')
        return name;
    room[0] = 'P';
    memcpy(room + 1, name, strlen(name) + 1);
    return room;
}

bool visibility_is_pvarium(const struct elf_object *object)
{
    return elf_find(object, "pvarium_api_v1") != NULL;
}

/* A profiler may have PMPI_Init too, but has no use for this function. */
bool visibility_is_mpi_library(const struct elf_object *object)
{
    return elf_find(object, "PMPI_Get_library_version") && elf_find(object, "PMPI_Init") &&
           !visibility_is_pvarium(object);
}

static bool take_if_pvarium(const struct elf_object *object, void *found)
{
    *(struct elf_object *)found = *object;
    return visibility_is_pvarium(object);
}

bool visibility_is_first_copy(void)
{
    struct elf_object first;
    return elf_visit(take_if_pvarium, &first) && symbols_is_own(first.dynamic);
}

struct skipping {
    const char *name;
    void *next;
    bool is_in_copy;
};

static bool skip_copy(const struct elf_object *object, void *context)
{
    struct skipping *skipping = context;
    if (visibility_is_pvarium(object)) {
        skipping->is_in_copy |= !symbols_is_own(object->dynamic) &&
                                symbols_share_library(object->dynamic, skipping->next);
        return false;
    }
    const ElfW(Sym) *symbol = skipping->is_in_copy ? elf_find(object, skipping->name) : NULL;
    if (symbol)
        skipping->next = elf_address(object, symbol->st_value);
    return symbol;
}

static bool is_other_copy(const struct elf_object *object, void *unused)
{
    (void)unused;
    return visibility_is_pvarium(object) && !symbols_is_own(object->dynamic);
}

void *visibility_skip_copies(void *next, const char *name)
{
    static _Atomic int has_other_copy = -1;
    if (has_other_copy < 0)
        has_other_copy = elf_visit(is_other_copy, NULL);
    struct skipping skipping = {name, next, false};
    if (next && has_other_copy && !elf_visit(skip_copy, &skipping) && skipping.is_in_copy)
        return NULL;
    return symbols_is_own(skipping.next) ? NULL : skipping.next;
}

static bool take_if_mpi(const struct elf_object *object, void *found)
{
    *(struct elf_object *)found = *object;
    return visibility_is_mpi_library(object);
}

void *visibility_open_mpi_library(void)
{
    struct elf_object mpi;
    return elf_visit(take_if_mpi, &mpi) ? dlopen(mpi.info.dlpi_name, RTLD_LAZY | RTLD_NOLOAD)
                                        : NULL;
}

void *visibility_find_in_mpi(const char *name)
{
    struct elf_object mpi;
    const ElfW(Sym) *symbol = elf_visit(take_if_mpi, &mpi) ? elf_find(&mpi, name) : NULL;
    return symbol ? elf_address(&mpi, symbol->st_value) : NULL;
}

struct search {
    const char *name, *profiling_name;
    bool is_past_pvarium, is_linked, has_mpi, has_function, has_stand_in;
    void *next;
};

static bool note_definitions(const struct elf_object *object, void *context)
{
    struct search *search = context;
    if (visibility_is_pvarium(object)) {
        search->is_past_pvarium = true;
        return false;
    }
    search->has_function |= elf_find(object, search->profiling_name) != NULL;
    const ElfW(Sym) *next = search->is_past_pvarium ? elf_find(object, search->name) : NULL;
    /* MPI and profilers have that name too, or use it. */
    search->has_stand_in |= next && !elf_mentions(object, search->profiling_name);
    if (next && !search->next)
        search->next = elf_address(object, next->st_value);
    search->is_linked |= elf_needs(object, PROVIDER_SONAME);
    search->has_mpi |= elf_find(object, "PMPI_Init") != NULL;
    return false;
}

void *visibility_resolve(const char *name, void *wrapper, void *by_caller)
{
    char room[NAME_SIZE];
    struct search search = {.name = name, .profiling_name = profiling_name(name, room)};
    elf_visit(note_definitions, &search);
    if (search.has_function)
        return search.has_stand_in ? by_caller : wrapper;
    if (search.next)
        return search.next;
    /* The linker has dropped MPI from that program as unneeded, and the first call loads it. */
    return search.is_linked && !search.has_mpi ? wrapper : NULL;
}

void *visibility_choose(const char *name, void *wrapper, const void *caller)
{
    char room[NAME_SIZE];
    void *stand_in = symbols_in_scope_of(caller, name);
    return stand_in && !symbols_in_scope_of(caller, profiling_name(name, room)) ? stand_in
                                                                                : wrapper;
}

struct libraries {
    struct elf_object own, mpi;
};

static bool note_library(const struct elf_object *object, void *context)
{
    struct libraries *libraries = context;
    if (symbols_is_own(object->dynamic))
        libraries->own = *object;
    else if (!libraries->mpi.dynamic && visibility_is_mpi_library(object))
        libraries->mpi = *object;
    return false;
}

static void make_indirect(const struct libraries *libraries)
{
    const struct elf_object *own = &libraries->own;
    for (const struct wrapper_export *export = first_export; export < end_of_exports; export ++) {
        char room[NAME_SIZE];
        if (elf_find(&libraries->mpi, profiling_name(export->name, room)))
            continue;
        ElfW(Sym) *symbol = elf_find(own, export->name);
        symbol->st_value = (uintptr_t) export->resolve - own->info.dlpi_addr;
        symbol->st_info = ELF64_ST_INFO(STB_GLOBAL, STT_GNU_IFUNC);
    }
}

/* A strong reference to nothing stays, since that program cannot start without pvarium. */
static void *resolve_again(struct elf_reference reference, void *own)
{
    const ElfW(Sym) *symbol =
        symbols_is_own(reference.bound) ? elf_find(own, reference.name) : NULL;
    if (!symbol || ELF64_ST_TYPE(symbol->st_info) != STT_GNU_IFUNC)
        return reference.bound;
    void *resolved = visibility_resolve(reference.name, reference.bound, reference.bound);
    return resolved || reference.is_weak ? resolved : reference.bound;
}

static bool rebind_early_references(const struct elf_object *object, void *own)
{
    elf_rebind(object, resolve_again, own);
    return false;
}

void visibility_hide_what_mpi_lacks(void)
{
    struct libraries libraries = {0};
    elf_visit(note_library, &libraries);
    if (elf_set_symbols_writable(&libraries.own, true)) {
        make_indirect(&libraries);
        elf_set_symbols_writable(&libraries.own, false);
        elf_visit(rebind_early_references, &libraries.own);
    }
}
