#include "util/unexport.h"

#include "util/array.h"
#include "util/symbols.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

/* NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as numbers */

static int protection_at(const struct dl_phdr_info *object, uintptr_t page, uintptr_t page_size)
{
    int protection = PROT_NONE;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + part->p_vaddr, end = start + part->p_memsz;
        if (page + page_size <= start || page >= end)
            continue;
        if (part->p_type == PT_GNU_RELRO && page + page_size <= end)
            return PROT_READ;
        if (part->p_type == PT_LOAD)
            protection = PROT_READ | (part->p_flags & PF_W ? PROT_WRITE : 0) |
                         (part->p_flags & PF_X ? PROT_EXEC : 0);
    }
    return protection;
}

/* Returns 0 if the word is not in that object. */
static int clear_word(struct dl_phdr_info *object, size_t size, void *word)
{
    (void)size;
    uintptr_t page_size = (uintptr_t)getpagesize(), page = (uintptr_t)word & -page_size;
    int protection = protection_at(object, page, page_size);
    if (protection != PROT_NONE &&
        mprotect((void *)page, page_size, protection | PROT_WRITE) == 0) {
        *(ElfW(Addr) *)word = 0;
        mprotect((void *)page, page_size, protection);
    }
    return protection != PROT_NONE;
}

/* NULL unless the address is that of an export of ours that has not been hidden. */
static ElfW(Sym) * export_at(const void *address)
{
    void *entry = NULL;
    return symbols_is_own(address) && dladdr1(address, &(Dl_info){0}, &entry, RTLD_DL_SYMENT)
               ? entry
               : NULL;
}

/* The loader passes over a symbol whose value is 0. */
void unexport_function(const char *name)
{
    ElfW(Sym) *entry = export_at(dlsym(RTLD_DEFAULT, name));
    if (entry)
        dl_iterate_phdr(clear_word, &entry->st_value);
}

static uintptr_t dynamic_value(const struct dl_phdr_info *object, ElfW(Sxword) tag)
{
    for (int i = 0; i < object->dlpi_phnum; i++) {
        if (object->dlpi_phdr[i].p_type != PT_DYNAMIC)
            continue;
        const ElfW(Dyn) *entry = (void *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr);
        for (; entry->d_tag != DT_NULL; entry++)
            if (entry->d_tag == tag)
                return entry->d_un.d_val;
    }
    return 0;
}

/* The loader has made some objects' addresses absolute, and not others'. */
static void *dynamic_table(const struct dl_phdr_info *object, ElfW(Sxword) tag)
{
    uintptr_t address = dynamic_value(object, tag);
    return (void *)(address < object->dlpi_addr ? address + object->dlpi_addr : address);
}

struct references {
    void ***slots;
    int count;
};

/* Only collects: dladdr from inside dl_iterate_phdr can deadlock. */
static int collect_references(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    struct references *found = data;
    const ElfW(Rela) *relocations = dynamic_table(object, DT_RELA);
    const ElfW(Sym) *symbols = dynamic_table(object, DT_SYMTAB);
    size_t count = dynamic_value(object, DT_RELASZ) / sizeof *relocations;
    for (size_t i = 0; i < count; i++) {
        const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(relocations[i].r_info)];
        void **slot = (void **)(object->dlpi_addr + relocations[i].r_offset);
        if (ELF64_ST_BIND(symbol->st_info) != STB_WEAK || symbol->st_shndx != SHN_UNDEF ||
            !symbols_is_own(*slot))
            continue;
        void ***grown = array_grow(found->slots, found->count, sizeof *grown);
        if (grown) {
            found->slots = grown;
            grown[found->count++] = slot;
        }
    }
    return 0;
}

void unexport_clear_weak_references(void)
{
    struct references found = {0};
    dl_iterate_phdr(collect_references, &found);
    for (int i = 0; i < found.count; i++)
        if (!export_at(*found.slots[i]))
            dl_iterate_phdr(clear_word, found.slots[i]);
    free(found.slots);
}

/* NOLINTEND(performance-no-int-to-ptr) */
