#include "common/text.h"
#include "mpi/pmi.h"
#include "mpi/pmpi.h"

#include <stdlib.h>
#include <string.h>

/* From the PMIx standard, whose ABI has been stable since version 3. */
enum {
    PMIX_BOOL = 1,
    PMIX_GLOBAL = 3
};

struct pmix_value {
    uint16_t type;
    union {
        bool flag;
        void *largest[3];
    } data;
};

struct pmix_info {
    char key[512];
    uint32_t flags;
    struct pmix_value value;
};

struct pmix_proc {
    char nspace[256];
    uint32_t rank;
};

static struct {
    bool has_tried, has_put;
    void (*on_abort)(void);
} client;

static void *find(const char *name)
{
    static void *library;
    if (!library)
        library = symbols_find_library("PMIx_Commit");
    return symbols_in(library, name);
}

static const char *job_name(void)
{
    return getenv("PMIX_NAMESPACE");
}

static bool is_switch(const char *name, bool wanted)
{
    const bool *value = name ? symbols_as_bound_in(pmpi.library, name) : NULL;
    return value && *value == wanted;
}

/* Without the full exchange, one rank may find another's key and not be found itself. */
static int put_key_and_commit(void)
{
    if (!client.has_tried && job_name() && is_switch(pmpi.quirks.full_exchange_switch, true) &&
        is_switch(pmpi.quirks.late_exchange_switch, false)) {
        int (*put)(uint8_t, const char *, struct pmix_value *) = find("PMIx_Put");
        client.has_put = put(PMIX_GLOBAL, PMI_KEY, &(struct pmix_value){PMIX_BOOL, {true}}) == 0;
    }
    client.has_tried = true;
    return ((int (*)(void))find("PMIx_Commit"))();
}

static int tell_and_abort(int status, const char *message, struct pmix_proc *procs, size_t count)
{
    client.on_abort();
    return ((__typeof__(tell_and_abort) *)find("PMIx_Abort"))(status, message, procs, count);
}

static void *choose_hook(struct elf_reference reference, void *unused)
{
    (void)unused;
    return strcmp(reference.name, "PMIx_Commit") == 0  ? (void *)put_key_and_commit
           : strcmp(reference.name, "PMIx_Abort") == 0 ? (void *)tell_and_abort
                                                       : reference.bound;
}

static void attach(const struct elf_object *object, void (*on_abort)(void))
{
    client.on_abort = on_abort;
    if (elf_needs(object, "libpmix.") && pmpi_holds_code(object->dynamic))
        elf_rebind(object, choose_hook, NULL);
}

static bool has_put(void)
{
    return client.has_put;
}

static bool get_key(int rank, struct pmix_info directive)
{
    int (*get)(const struct pmix_proc *, const char *, const struct pmix_info *, size_t,
               struct pmix_value **) = find("PMIx_Get");
    struct pmix_proc proc = {.rank = (uint32_t)rank};
    text_append(&TEXT_IN(proc.nspace), "%s", job_name());
    struct pmix_value *value = NULL;
    bool is_found = get(&proc, PMI_KEY, &directive, 1, &value) == 0;
    free(value);
    return is_found;
}

/* A plain PMIx_Get would wait for a key that a rank never put. Open MPI 5 leaves keys on their
 * hosts until asked, and a refresh fetches what is there without waiting for more. */
static bool has_key_of(int rank)
{
    return get_key(rank, (struct pmix_info){"pmix.immediate", 0, {PMIX_BOOL, {true}}}) ||
           get_key(rank, (struct pmix_info){"pmix.get.refresh", 0, {PMIX_BOOL, {true}}});
}

const struct pmi pmi_x = {attach, has_put, has_key_of, job_name};
