#include "common/elf.h"

#include "common/text.h"

#include <sys/mman.h>
#include <unistd.h>

/* NOLINTBEGIN(performance-no-int-to-ptr): the dynamic linker gives addresses as numbers */

void *elf_address(const struct elf_object *object, ElfW(Addr) offset)
{
    return (void *)(object->info.dlpi_addr + offset);
}

static uintptr_t dynamic_value(const struct elf_object *object, ElfW(Sxword) tag)
{
    for (const ElfW(Dyn) *entry = object->dynamic; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* The dynamic linker has made some objects' addresses absolute, and not others'. */
static void *dynamic_table(const struct elf_object *object, ElfW(Sxword) tag)
{
    uintptr_t address = dynamic_value(object, tag);
    return address && address < object->info.dlpi_addr ? elf_address(object, address)
                                                       : (void *)address;
}

static char *page_of(const void *address)
{
    return (char *)((uintptr_t)address & -(uintptr_t)getpagesize());
}

/* NOLINTEND(performance-no-int-to-ptr) */

struct visit {
    bool (*visit)(const struct elf_object *object, void *context);
    void *context;
};

static int visit_object(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct elf_object object = {.info = *info};
    for (int i = 0; i < info->dlpi_phnum; i++)
        if (info->dlpi_phdr[i].p_type == PT_DYNAMIC)
            object.dynamic = elf_address(&object, info->dlpi_phdr[i].p_vaddr);
    if (!object.dynamic)
        return 0;
    object.symbols = dynamic_table(&object, DT_SYMTAB);
    object.strings = dynamic_table(&object, DT_STRTAB);
    object.gnu_hash = dynamic_table(&object, DT_GNU_HASH);
    object.hash = object.gnu_hash ? NULL : dynamic_table(&object, DT_HASH);
    const struct visit *visit = data;
    return visit->visit(&object, visit->context);
}

bool elf_visit(bool (*visit)(const struct elf_object *object, void *context), void *context)
{
    return dl_iterate_phdr(visit_object, &(struct visit){visit, context}) != 0;
}

static bool defines(const struct elf_object *object, uint32_t index, const char *name)
{
    const ElfW(Sym) *symbol = &object->symbols[index];
    return symbol->st_shndx != SHN_UNDEF && strcmp(object->strings + symbol->st_name, name) == 0;
}

static uint32_t find_by_gnu_hash(const struct elf_object *object, const char *name)
{
    uint32_t hash = 5381;
    for (const char *letter = name; *letter; letter++)
        hash = hash * 33 + (unsigned char)*letter;
    const uint32_t *header = object->gnu_hash;
    uint32_t bucket_count = header[0], first_hashed = header[1], filter_words = header[2];
    const uint32_t *buckets = (const uint32_t *)((const ElfW(Addr) *)(header + 4) + filter_words);
    for (uint32_t index = bucket_count ? buckets[hash % bucket_count] : 0; index != 0; index++) {
        uint32_t stored = buckets[bucket_count + index - first_hashed]; /* bit 0 ends a chain */
        if ((stored | 1) == (hash | 1) && defines(object, index, name))
            return index;
        if (stored & 1)
            break;
    }
    return 0;
}

static uint32_t find_by_hash(const struct elf_object *object, const char *name)
{
    uint32_t hash = 0;
    for (const char *letter = name; *letter; letter++) {
        hash = (hash << 4) + (unsigned char)*letter;
        hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
    }
    uint32_t bucket_count = object->hash[0];
    const uint32_t *buckets = object->hash + 2;
    uint32_t index = bucket_count ? buckets[hash % bucket_count] : 0;
    while (index != 0 && !defines(object, index, name))
        index = buckets[bucket_count + index];
    return index;
}

ElfW(Sym) * elf_find(const struct elf_object *object, const char *name)
{
    uint32_t index = object->gnu_hash ? find_by_gnu_hash(object, name)
                     : object->hash   ? find_by_hash(object, name)
                                      : 0;
    return index != 0 ? &object->symbols[index] : NULL;
}

bool elf_needs(const struct elf_object *object, const char *prefix)
{
    for (const ElfW(Dyn) *entry = object->dynamic; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED &&
            text_begins_with(object->strings + entry->d_un.d_val, prefix))
            return true;
    return false;
}

bool elf_mentions(const struct elf_object *object, const char *text)
{
    return memmem(object->strings, dynamic_value(object, DT_STRSZ), text, strlen(text)) != NULL;
}

/* The last one, since the segment that becomes read-only after relocation follows its parent. */
static const ElfW(Phdr) * segment_of(const struct elf_object *object, const char *address)
{
    const ElfW(Phdr) *found = NULL;
    for (int i = 0; i < object->info.dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &object->info.dlpi_phdr[i];
        const char *start = elf_address(object, part->p_vaddr), *end = start + part->p_memsz;
        if (address >= start && ((part->p_type == PT_LOAD && address < end) ||
                                 (part->p_type == PT_GNU_RELRO && address < page_of(end))))
            found = part;
    }
    return found;
}

static bool set_writable(const struct elf_object *object, const void *address, bool is_writable)
{
    const ElfW(Phdr) *segment = segment_of(object, address);
    bool is_relro = segment && segment->p_type == PT_GNU_RELRO;
    if (!segment || (!is_relro && segment->p_flags & PF_W))
        return segment != NULL;
    char *start = elf_address(object, segment->p_vaddr), *end = start + segment->p_memsz;
    return mprotect(page_of(start), (size_t)((is_relro ? page_of(end) : end) - page_of(start)),
                    PROT_READ | (is_writable ? PROT_WRITE : 0) |
                        (segment->p_flags & PF_X ? PROT_EXEC : 0)) == 0;
}

bool elf_set_symbols_writable(const struct elf_object *object, bool is_writable)
{
    return set_writable(object, object->symbols, is_writable);
}

void elf_store(const struct elf_object *object, void *slot, void *word)
{
    if (set_writable(object, slot, true)) {
        memcpy(slot, &word, sizeof word);
        set_writable(object, slot, false);
    }
}

static bool may_be_function(const ElfW(Sym) * symbol)
{
    int type = ELF64_ST_TYPE(symbol->st_info);
    return symbol->st_name != 0 && (type == STT_FUNC || type == STT_NOTYPE);
}

void elf_rebind(const struct elf_object *object,
                void *(*choose)(struct elf_reference reference, void *context), void *context)
{
    static const ElfW(Sxword) tags[][2] = {{DT_RELA, DT_RELASZ}, {DT_JMPREL, DT_PLTRELSZ}};
    for (int table = 0; table < (dynamic_value(object, DT_PLTREL) == DT_RELA ? 2 : 1); table++) {
        const ElfW(Rela) *relocations = dynamic_table(object, tags[table][0]);
        size_t count = dynamic_value(object, tags[table][1]) / sizeof *relocations;
        /* The relative ones come first, and name no symbol. */
        for (size_t i = table == 0 ? dynamic_value(object, DT_RELACOUNT) : 0; i < count; i++) {
            const ElfW(Sym) *symbol = &object->symbols[ELF64_R_SYM(relocations[i].r_info)];
            if (!may_be_function(symbol))
                continue;
            void *slot = elf_address(object, relocations[i].r_offset);
            struct elf_reference reference = {.name = object->strings + symbol->st_name,
                                              .is_weak = ELF64_ST_BIND(symbol->st_info) == STB_WEAK,
                                              .is_defined = symbol->st_shndx != SHN_UNDEF};
            memcpy(&reference.bound, slot, sizeof reference.bound);
            void *chosen = choose(reference, context);
            if (chosen != reference.bound)
                elf_store(object, slot, chosen);
        }
    }
}
