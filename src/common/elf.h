/* The dynamic tables of the loaded objects. Nothing here allocates or calls dlopen or dlsym, so all
 * of it works while the dynamic linker is binding a symbol. */
#ifndef PVARIUM_COMMON_ELF_H
#define PVARIUM_COMMON_ELF_H

#include <link.h>
#include <stdbool.h>

struct elf_object {
    struct dl_phdr_info info;
    const ElfW(Dyn) * dynamic;
    ElfW(Sym) * symbols;
    const char *strings;
    const uint32_t *gnu_hash, *hash; /* either may be NULL */
};

/* In the order of loading, until `visit` returns true. Returns whether it did. `visit` must not
 * call dlopen, dlsym or dladdr, which can deadlock there. */
bool elf_visit(bool (*visit)(const struct elf_object *object, void *context), void *context);

/* The object's own definition of that name, or NULL. */
ElfW(Sym) * elf_find(const struct elf_object *object, const char *name);

void *elf_address(const struct elf_object *object, ElfW(Addr) offset);

/* Whether it was linked with a library whose soname begins so. */
bool elf_needs(const struct elf_object *object, const char *prefix);

/* Whether that text is in the name of a symbol that it defines or uses. */
bool elf_mentions(const struct elf_object *object, const char *text);

struct elf_reference {
    const char *name;
    void *bound;              /* within the object itself until a lazy reference is first used */
    bool is_weak, is_defined; /* by the object itself */
};

/* Binds each of the object's references to a function to what `choose` returns for it. */
void elf_rebind(const struct elf_object *object,
                void *(*choose)(struct elf_reference reference, void *context), void *context);

/* Writes a word of the object's data, even one that is read-only after relocation. */
void elf_store(const struct elf_object *object, void *slot, void *word);

/* Lets the caller change the object's symbols, or takes that back. */
bool elf_set_symbols_writable(const struct elf_object *object, bool is_writable);

#endif
