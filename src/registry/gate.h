/* Guards something that can go away while others use it. Entering and leaving take no lock. */
#ifndef PVARIUM_REGISTRY_GATE_H
#define PVARIUM_REGISTRY_GATE_H

#include "util/compiler.h"

#include <stdatomic.h>
#include <stdint.h>

/* Zeroed is closed. Each opening and closing begins a new era, so odd eras are the open ones. */
struct gate {
    _Atomic unsigned era;
    _Atomic unsigned users;
    _Atomic bool is_seat_taken; /* by one more user */
    _Atomic unsigned closers;   /* the users that are themselves waiting in gate_close */
};

enum {
    GATE_DEEPEST = 8
};

/* The gates that a thread is in, the innermost last. Only the functions below change it. */
struct gates_entered {
    unsigned count;
    struct gate *gates[GATE_DEEPEST];
};
extern SIGNAL_SAFE_THREAD_LOCAL volatile struct gates_entered gates_entered;

static inline void gate_note_entry(struct gate *gate)
{
    gates_entered.gates[gates_entered.count++ % GATE_DEEPEST] = gate;
}

static inline bool gate_is_open(const struct gate *gate)
{
    return gate->era % 2 == 1;
}

static inline void gate_leave(struct gate *gate)
{
    atomic_fetch_sub_explicit(&gate->users, 1, memory_order_release);
    gates_entered.count--;
}

/* Succeeds only while the gate is open in that era. The caller then owes a gate_leave. */
static inline bool gate_enter(struct gate *gate, unsigned era)
{
    if (gate->era != era || era % 2 == 0)
        return false;
    gate_note_entry(gate);
    gate->users++;
    if (gate->era == era)
        return true;
    gate_leave(gate);
    return false;
}

static inline void gate_leave_seat(struct gate *gate)
{
    atomic_store_explicit(&gate->is_seat_taken, false, memory_order_release);
    gates_entered.count--;
}

/* Like gate_enter, but also fails while another has the seat. Leaving it is a plain store, which
 * saves one of the two locked instructions that are most of the cost of reading a number. */
static inline bool gate_take_seat(struct gate *gate, unsigned era)
{
    if (gate->era != era || era % 2 == 0)
        return false;
    gate_note_entry(gate);
    if (atomic_exchange(&gate->is_seat_taken, true)) {
        gates_entered.count--;
        return false;
    }
    if (gate->era == era)
        return true;
    gate_leave_seat(gate);
    return false;
}

void gate_open(struct gate *gate);

/* Waits until all users have left, except those that may never: the other threads of a forked
 * child's parent, and any that are closing a gate themselves, as when a callback calls exit. */
void gate_close(struct gate *gate);

#endif
