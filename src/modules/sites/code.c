#include "modules/sites/code.h"

#include "common/array.h"
#include "common/build_id.h"
#include "common/text.h"
#include "modules/sites/cache.h"
#include "modules/sites/python.h"
#include "mpi/pmpi.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

_Atomic unsigned long long code_unloads;

struct search {
    const char *address; /* within the call */
    const char *function;

    enum code_role role;
    bool is_program, may_be_cxx_binding;
    uintptr_t offset;
    char name[PATH_MAX], build[BUILD_ID_SIZE];
};

static bool holds(const struct elf_object *object, const char *address)
{
    ARRAY_FOR_EACH(part, object->info.dlpi_phdr, object->info.dlpi_phnum)
        if (part->p_type == PT_LOAD &&
            (uintptr_t)address - (uintptr_t)elf_address(object, part->p_vaddr) < part->p_memsz)
            return true;
    return false;
}

/* A library that defines MPI's functions is no application. In a program, only such a function is
 * not the application's. */
static bool is_binding(const struct elf_object *object, const struct search *search)
{
    static const char *const marks[] = {"MPI_Init", "MPI_Finalize", "mpi_init_", "mpi_init_f08_"};
    const ElfW(Sym) *called = elf_find(object, search->function);
    if (search->is_program)
        return called && search->offset - called->st_value < called->st_size;
    for (int i = 0; i < ARRAY_LENGTH(marks); i++)
        if (elf_find(object, marks[i]))
            return true;
    return called != NULL;
}

static void read_build_id(const struct elf_object *object, char build[BUILD_ID_SIZE])
{
    ARRAY_FOR_EACH(part, object->info.dlpi_phdr, object->info.dlpi_phnum) {
        size_t alignment = MAX(part->p_align, sizeof(ElfW(Word)));
        for (size_t at = 0; part->p_type == PT_NOTE && at + sizeof(ElfW(Nhdr)) <= part->p_memsz;) {
            const ElfW(Nhdr) *note = elf_address(object, part->p_vaddr + at);
            size_t content = roundup(sizeof *note + note->n_namesz, alignment);
            at += roundup(content + note->n_descsz, alignment);
            if (at <= part->p_memsz && note->n_type == NT_GNU_BUILD_ID &&
                note->n_namesz == sizeof ELF_NOTE_GNU &&
                memcmp(note + 1, ELF_NOTE_GNU, sizeof ELF_NOTE_GNU) == 0)
                build_id_print((const unsigned char *)note + content, note->n_descsz, build);
        }
    }
}

static bool examine_object(const struct elf_object *object, void *context)
{
    struct search *search = context;
    if (!holds(object, search->address))
        return false;
    search->is_program = !*object->info.dlpi_name;
    search->offset = (uintptr_t)search->address - object->info.dlpi_addr;
    search->may_be_cxx_binding = elf_mentions(object, "_ZNK3MPI");
    search->role = python_attach(object)        ? CODE_OF_MPI4PY
                   : is_binding(object, search) ? CODE_OF_BINDING
                                                : CODE_OF_APPLICATION;
    text_append(&TEXT_IN(search->name), "%s",
                search->is_program ? "/proc/self/exe" : object->info.dlpi_name);
    read_build_id(object, search->build);
    return true;
}

/* Those that are not inlined are compiled into the application. */
static bool is_cxx_binding(const void *address)
{
    Dl_info symbol;
    return dladdr(address, &symbol) && symbol.dli_sname &&
           (text_begins_with(symbol.dli_sname, "_ZN3MPI") ||
            text_begins_with(symbol.dli_sname, "_ZNK3MPI"));
}

static uint32_t add_frame(struct search *search)
{
    char path[PATH_MAX] = "";
    bool is_resolved = search->is_program ? readlink(search->name, path, sizeof path - 1) > 0
                                          : realpath(search->name, path) != NULL;
    if (!*search->build)
        build_id_from_file(search->name, search->build);
    uint32_t path_item = heap_text(is_resolved ? path : search->name, HEAP_FOR_SITES),
             build = heap_text(search->build, HEAP_FOR_SITES);
    if (path_item == ITEM_REST || build == ITEM_REST)
        return ITEM_REST;
    const struct frame_item model = {
        .path = path_item, .name = build & INT32_MAX, .position = (uint32_t)search->offset};
    return heap_reference_of(heap_intern(ITEM_FRAME, &model, sizeof model, HEAP_FOR_SITES));
}

struct code_item *code_examine(const void *address, const char *function)
{
    struct code_item *code = heap_intern(
        ITEM_CODE, &(struct code_item){.address = (uintptr_t)address, .unloads = ULLONG_MAX},
        sizeof *code, HEAP_FOR_SITES);
    if (!code)
        return NULL;
    int saved_errno = errno;
    unsigned long long unloads = code_unloads;
    struct search search = {.address = (const char *)address - 1, .function = function};
    elf_visit(examine_object, &search);
    if (symbols_is_own(address) || pmpi_holds_code(address) ||
        (search.may_be_cxx_binding && is_cxx_binding(search.address)))
        search.role = CODE_OF_BINDING;
    code->frame = search.role == CODE_OF_BINDING ? ITEM_REST : add_frame(&search);
    code->role = search.role;
    code->step = (struct step){0};
    code->unloads = unloads;
    errno = saved_errno;
    return code;
}

void code_note_load(const struct elf_object *object)
{
    if (atomic_exchange(&code_unloads, object->info.dlpi_subs) != object->info.dlpi_subs &&
        heap_count(ITEM_CODE) > 0)
        site_cache_clear();
}
