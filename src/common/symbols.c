#include "common/symbols.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/param.h>

static struct library_span own_span, loaders_span;

struct address_search {
    const void *address;
    struct library_span found;
};

static int holds_address(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct library_span span = {.start = UINTPTR_MAX, .path = info->dlpi_name};
    for (const ElfW(Phdr) *part = info->dlpi_phdr; part < info->dlpi_phdr + info->dlpi_phnum;
         part++) {
        if (part->p_type == PT_LOAD) {
            span.start = MIN(span.start, info->dlpi_addr + part->p_vaddr);
            span.end = MAX(span.end, info->dlpi_addr + part->p_vaddr + part->p_memsz);
        }
    }
    struct address_search *search = data;
    if (!span_holds(span, search->address))
        return 0;
    search->found = span;
    return 1;
}

/* Not dladdr, which also searches the library's thousands of symbols. */
struct library_span symbols_span_of(const void *address)
{
    struct address_search search = {.address = address, .found.path = ""};
    dl_iterate_phdr(holds_address, &search);
    return search.found;
}

bool symbols_share_library(const void *address, const void *other_address)
{
    return span_holds(symbols_span_of(address), other_address);
}

static void find_own_span(void)
{
    own_span = symbols_span_of(&own_span);
}

bool symbols_is_own(const void *address)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_own_span);
    return span_holds(own_span, address) || span_holds(loaders_span, address);
}

void symbols_count_as_own(const void *address)
{
    loaders_span = symbols_span_of(address);
}

bool symbols_own_directory(char directory[PATH_MAX])
{
    Dl_info info;
    void *own_library;
    return dladdr1(&own_span, &info, &own_library, RTLD_DL_LINKMAP) &&
           dlinfo(own_library, RTLD_DI_ORIGIN, directory) == 0;
}

static void *if_foreign(void *address)
{
    dlerror(); /* a failure of ours must not answer the application's next dlerror */
    return address && !symbols_is_own(address) ? address : NULL;
}

void *symbols_in(void *library, const char *name)
{
    return if_foreign(dlsym(library, name));
}

void *symbols_next(void *library, const char *name)
{
    void *address = symbols_in(RTLD_NEXT, name);
    return address || !library ? address : symbols_in(library, name);
}

void *symbols_as_bound_in(void *library, const char *name)
{
    void *address = symbols_in(RTLD_DEFAULT, name);
    return address ? address : symbols_in(library, name);
}

void *symbols_in_scope_of(const void *address, const char *name)
{
    void *library = dlopen(symbols_span_of(address).path, RTLD_LAZY | RTLD_NOLOAD);
    void *found = if_foreign(library ? dlsym(library, name) : NULL);
    if (library)
        dlclose(library);
    return found;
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
    void *address = symbols_in(RTLD_NEXT, symbol);
    for (int index = 1; !address; index++) {
        struct nth_library nth = {.to_skip = index};
        if (!dl_iterate_phdr(copy_path, &nth))
            return NULL;
        void *candidate = dlopen(nth.path, RTLD_LAZY | RTLD_NOLOAD);
        if (candidate) {
            address = symbols_in(candidate, symbol);
            dlclose(candidate);
        }
    }
    Dl_info info;
    return dladdr(address, &info) ? dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}
