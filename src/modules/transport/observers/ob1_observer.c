#include "modules/transport/observers/ob1_observer.h"

#include "common/symbols.h"
#include "modules/transport/observation.h"
#include "modules/transport/observers/kinds.h"

#include <stdio.h>
#include <stdlib.h>

static const char choice_line[] = "mca: bml: Using %s btl for send to %s on node %s";

static _Atomic uint64_t own_address;
static _Thread_local bool has_raised_verbosity;

static bool is_listening(void)
{
    return observation_phase() >= OBSERVATION_COLLECTING && pmpi.quirks.logs_choice_of_btl;
}

/* Within libmpi, only that line is guarded by this function and a level as low as 1. */
int ob1_observer_raise_verbosity(int verbosity, const void *caller)
{
    has_raised_verbosity = verbosity < 1 && is_listening() && span_holds(pmpi.span, caller);
    return has_raised_verbosity ? 1 : verbosity;
}

/* Where btls are equally good, ob1 uses them all. */
static void note_choice(const char *btl, const char *process)
{
    uint64_t address = channel_address_of(process, strlen(process));
    if (strcmp(btl, "self") == 0)
        own_address = address;
    const struct method *earlier = channel_selected(address);
    char *name;
    if ((earlier && text_has_item(earlier->name, btl)) ||
        asprintf(&name, "%s%s%s", earlier ? earlier->name : "", earlier ? "," : "", btl) < 0)
        return;
    text_disarm(name);
    struct method chosen = {
        .name = name, .kind = earlier ? earlier->kind : kind_of_btl(btl), .evidence = "selected"};
    channel_select(address, channels_intern(chosen));
    free(name);
}

bool ob1_observer_note_line(const char *format, va_list arguments)
{
    if (!is_listening() || !format || strcmp(format, choice_line) != 0)
        return false;
    va_list copy;
    va_copy(copy, arguments);
    const char *btl = va_arg(copy, const char *);
    const char *process = va_arg(copy, const char *);
    va_end(copy);
    if (btl && *btl && process)
        note_choice(btl, process);
    return has_raised_verbosity;
}

static void add_own_addresses(struct addresses *own)
{
    addresses_add(own, own_address);
}

const struct observer ob1_observer = {.layer = "ob1", .add_own_addresses = add_own_addresses};
