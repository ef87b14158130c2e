/* What the observers have learnt of the way to each peer. A peer is known by its address, a word
 * that is not 0. Thread-safe; only the first three functions lock or allocate. */
#ifndef PVARIUM_MODULES_TRANSPORT_CHANNELS_H
#define PVARIUM_MODULES_TRANSPORT_CHANNELS_H

#include "profile/connmap/method.h"

#include <stdint.h>

struct channel;

/* The process's one copy of that method, or method_unknown. */
const struct method *channels_intern(struct method method);

/* For a layer whose sends are seen. The address may be 0, for one that cannot be told. */
struct channel *channel_open(uint64_t address, const struct method *method);

/* For a layer of which only the choice is known. */
void channel_select(uint64_t address, const struct method *method);

/* NULL stands for a send that cannot be traced. Returns false if the next one is still of interest.
 */
bool channel_note_send(struct channel *channel);

/* Sends are noted only in between. */
void channels_set_listening(bool is_listening);
void channels_forget_sends(void);

/* While this thread sends pvarium's own messages. */
void channels_overlook_thread(bool is_overlooked);

/* NULL unless a send was noted, or a method selected. */
const struct method *channel_sent_by(uint64_t address);
const struct method *channel_selected(uint64_t address);

/* To how many addresses a send was noted, counting those that cannot be traced as one. */
int channels_count_sent(void);

const struct method_table *channels_methods(void);

/* The address for a layer's name of any length. Trailing zero bytes do not count. */
uint64_t channel_address_of(const void *name, size_t size);

#endif
