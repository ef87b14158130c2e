#include "util/symbols.h"

#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>

static const char own_address;

struct address_search {
    uintptr_t address;
    const void *library; /* its program headers, which identify it */
};

static int holds_address(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct address_search *search = data;
    for (int i = 0; i < info->dlpi_phnum; i++) {
        uintptr_t offset = search->address - info->dlpi_addr - info->dlpi_phdr[i].p_vaddr;
        if (info->dlpi_phdr[i].p_type == PT_LOAD && offset < info->dlpi_phdr[i].p_memsz)
            search->library = info->dlpi_phdr;
    }
    return search->library != NULL;
}

/* Not dladdr, which also searches the library's thousands of symbols. */
static const void *library_holding(const void *address)
{
    struct address_search search = {.address = (uintptr_t)address};
    dl_iterate_phdr(holds_address, &search);
    return search.library;
}

bool symbols_share_library(const void *address, const void *other_address)
{
    return library_holding(address) == library_holding(other_address);
}

void symbols_make_global(const void *address)
{
    Dl_info info;
    if (dladdr(address, &info))
        dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

bool symbols_own_directory(char directory[PATH_MAX])
{
    Dl_info info;
    void *own_library;
    return dladdr1(&own_address, &info, &own_library, RTLD_DL_LINKMAP) &&
           dlinfo(own_library, RTLD_DI_ORIGIN, directory) == 0;
}

static void *find_foreign(void *library, const char *name)
{
    void *address = dlsym(library, name);
    dlerror(); /* a failure of ours must not answer the application's next dlerror */
    return address && !symbols_share_library(address, &own_address) ? address : NULL;
}

void *symbols_next(void *library, const char *name)
{
    void *address = find_foreign(RTLD_NEXT, name);
    return address || !library ? address : find_foreign(library, name);
}

void *symbols_object(void *library, const char *name)
{
    void *address = find_foreign(RTLD_DEFAULT, name);
    return address ? address : find_foreign(library, name);
}

struct nth_library {
    int to_skip;
    char path[PATH_MAX];
};

/* Only copies the path: dlopen from inside dl_iterate_phdr can deadlock. */
static int copy_path(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct nth_library *nth = data;
    if (nth->to_skip-- > 0)
        return 0;
    snprintf(nth->path, sizeof nth->path, "%s", info->dlpi_name);
    return 1;
}

void *symbols_find_library(const char *symbol)
{
    void *address = find_foreign(RTLD_NEXT, symbol);
    for (int index = 1; !address; index++) {
        struct nth_library nth = {.to_skip = index};
        if (!dl_iterate_phdr(copy_path, &nth))
            return NULL;
        void *candidate = dlopen(nth.path, RTLD_LAZY | RTLD_NOLOAD);
        if (candidate) {
            address = find_foreign(candidate, symbol);
            dlclose(candidate);
        }
    }
    Dl_info info;
    return dladdr(address, &info) ? dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}
