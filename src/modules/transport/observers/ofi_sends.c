#include "modules/transport/observers/ofi_sends.h"

#include "modules/transport/observation.h"

#include <stdatomic.h>
#include <sys/types.h>

/* Entries are small numbers or aligned pointers, as the provider likes. This is entry + entry / 64,
 * which spreads both, in one multiplication. */
static inline _Atomic uint64_t *noted_slot(struct ofi_peers *peers, uint64_t entry)
{
    enum {
        SHIFT = 32 - OFI_NOTED_BITS
    };
    return &peers->noted[(uint32_t)entry * (1U << SHIFT | 1U << (SHIFT - 6)) >> SHIFT];
}

void ofi_sends_rearm(struct ofi_peers *peers)
{
    for (int i = 0; i < OFI_NOTED_SLOTS; i++)
        atomic_store_explicit(&peers->noted[i], UINT64_MAX, memory_order_relaxed);
}

/* The shm provider gives its own name as "fi_shm://NAME", and a peer's as "NAME". */
uint64_t ofi_address_of(const char name[OFI_LONGEST_NAME])
{
    const char *mark =
        text_begins_with(name, "fi_") ? memmem(name, OFI_LONGEST_NAME, "://", 3) : NULL;
    const char *start = mark ? mark + 3 : name;
    return channel_address_of(start, (size_t)(name + OFI_LONGEST_NAME - start));
}

static uint64_t address_of(const struct ofi_peers *peers, uint64_t entry)
{
    int (*lookup)(struct ofi_object *, uint64_t, void *, size_t *) =
        (__typeof__(lookup))ofi_function_of(peers->vector, OFI_OPS, OFI_AV_LOOKUP);
    char name[OFI_LONGEST_NAME] = "";
    size_t size = sizeof name;
    bool found = lookup && lookup(peers->vector, entry & peers->entry_mask, name, &size) == 0;
    return found ? ofi_address_of(name) : 0;
}

/* Not inlined, so that other sends do not pay for its stack. */
__attribute__((noinline)) static struct channel *open_channel(struct ofi_peers *peers,
                                                              uint64_t entry)
{
    struct channel *channel = channel_open(address_of(peers, entry), peers->method);
    pthread_mutex_lock(&peers->lock);
    keymap_put(&peers->channels, entry, channel);
    pthread_mutex_unlock(&peers->lock);
    return channel;
}

static void note_send(struct ofi_peers *peers, uint64_t entry)
{
    if (observation_phase() == OBSERVATION_RUNNING) {
        struct channel *channel = keymap_find(&peers->channels, entry);
        if (!channel_note_send(channel ? channel : open_channel(peers, entry)))
            return;
    }
    atomic_store_explicit(noted_slot(peers, entry), entry, memory_order_relaxed);
}

/* All arguments are pointers, sizes or 64-bit numbers, and are only passed on. */
#define PARAMETERS_2 struct ofi_object *endpoint, const void *a, uint64_t b
#define PARAMETERS_3 PARAMETERS_2, uint64_t c
#define PARAMETERS_4 PARAMETERS_3, uint64_t d
#define PARAMETERS_5 PARAMETERS_4, uint64_t e
#define PARAMETERS_6 PARAMETERS_5, uint64_t f
#define PARAMETERS_7 PARAMETERS_6, uint64_t g
#define PARAMETERS_8 PARAMETERS_7, uint64_t h
#define ARGUMENTS_2 endpoint, a, b
#define ARGUMENTS_3 ARGUMENTS_2, c
#define ARGUMENTS_4 ARGUMENTS_3, d
#define ARGUMENTS_5 ARGUMENTS_4, e
#define ARGUMENTS_6 ARGUMENTS_5, f
#define ARGUMENTS_7 ARGUMENTS_6, g
#define ARGUMENTS_8 ARGUMENTS_7, h
#define IN_MESSAGE ((const struct ofi_message *)a)->peer

/* The rare path is a function of its own, and both leave by one call, so that the common one saves
 * no registers and copies no arguments. */
#define OFI_SEND(table, slot, name, peer, words)                                                   \
    __attribute__((noinline)) static ssize_t name##_and_note(PARAMETERS_##words)                   \
    {                                                                                              \
        const struct ofi_hook *hook = ofi_hook_of(endpoint, table);                                \
        uint64_t entry = (peer);                                                                   \
        ssize_t status = OFI_ORIGINAL(hook, slot, name##_and_note)(ARGUMENTS_##words);             \
        if (status == 0)                                                                           \
            note_send(hook->owner, entry);                                                         \
        return status;                                                                             \
    }                                                                                              \
    static ssize_t watched_##name(PARAMETERS_##words)                                              \
    {                                                                                              \
        const struct ofi_hook *hook = ofi_hook_of(endpoint, table);                                \
        bool is_noted =                                                                            \
            atomic_load_explicit(noted_slot(hook->owner, peer), memory_order_relaxed) == (peer);   \
        __typeof__(watched_##name) *next = OFI_ORIGINAL(hook, slot, watched_##name);               \
        return (is_noted ? next : name##_and_note)(ARGUMENTS_##words);                             \
    }
#include "modules/transport/observers/ofi_sends.def"
#undef OFI_SEND

const struct ofi_patch ofi_send_patches[] = {
#define OFI_SEND(table, slot, name, ...) {table, slot, (ofi_function *)watched_##name},
#include "modules/transport/observers/ofi_sends.def"
    {0}};
