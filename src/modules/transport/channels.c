#include "modules/transport/channels.h"

#include "common/compiler.h"
#include "common/hash.h"
#include "common/keymap.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct channel {
    const struct method *_Atomic opened, *_Atomic selected;
    atomic_uint sent_in_generation;
};

static struct {
    pthread_mutex_t lock; /* for adding channels and methods */
    struct keymap by_address;
    struct method_table methods;
    struct channel untraced;
    atomic_bool is_listening;
    atomic_uint generation; /* forgetting begins a new one */
    atomic_int sent_count;
} channels = {.lock = PTHREAD_MUTEX_INITIALIZER, .generation = 1};

static SIGNAL_SAFE_THREAD_LOCAL bool thread_is_overlooked;

const struct method *channels_intern(struct method method)
{
    pthread_mutex_lock(&channels.lock);
    const struct method *interned = method_intern(&channels.methods, method);
    pthread_mutex_unlock(&channels.lock);
    return interned ? interned : &method_unknown;
}

static struct channel *find_or_add(uint64_t address)
{
    if (address == 0)
        return &channels.untraced;
    pthread_mutex_lock(&channels.lock);
    struct channel *channel = keymap_find(&channels.by_address, address);
    if (!channel) {
        channel = calloc(1, sizeof *channel);
        if (!channel || !keymap_put(&channels.by_address, address, channel)) {
            free(channel);
            channel = &channels.untraced;
        }
    }
    pthread_mutex_unlock(&channels.lock);
    return channel;
}

struct channel *channel_open(uint64_t address, const struct method *method)
{
    struct channel *channel = find_or_add(address);
    channel->opened = method;
    return channel;
}

void channel_select(uint64_t address, const struct method *method)
{
    find_or_add(address)->selected = method;
}

bool channel_note_send(struct channel *channel)
{
    if (thread_is_overlooked)
        return false;
    atomic_uint *sent_in_generation = &(channel ? channel : &channels.untraced)->sent_in_generation;
    unsigned generation = channels.generation;
    if (*sent_in_generation != generation && channels.is_listening &&
        atomic_exchange(sent_in_generation, generation) != generation)
        channels.sent_count++;
    return true;
}

void channels_set_listening(bool is_listening)
{
    channels.is_listening = is_listening;
}

void channels_forget_sends(void)
{
    channels.generation++;
    channels.sent_count = 0;
}

void channels_overlook_thread(bool is_overlooked)
{
    thread_is_overlooked = is_overlooked;
}

const struct method *channel_sent_by(uint64_t address)
{
    const struct channel *channel = keymap_find(&channels.by_address, address);
    return channel && channel->sent_in_generation == channels.generation ? channel->opened : NULL;
}

const struct method *channel_selected(uint64_t address)
{
    const struct channel *channel = keymap_find(&channels.by_address, address);
    return channel ? channel->selected : NULL;
}

int channels_count_sent(void)
{
    return channels.sent_count;
}

const struct method_table *channels_methods(void)
{
    return &channels.methods;
}

uint64_t channel_address_of(const void *name, size_t size)
{
    const unsigned char *bytes = name;
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    return size > 0 ? hash_add(HASH_START, bytes, size) : 0;
}
