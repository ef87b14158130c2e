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
};

/* Of all gates. Only the functions below change it. */
extern SIGNAL_SAFE_THREAD_LOCAL volatile unsigned gates_entered_by_thread;

static inline bool gate_is_open(const struct gate *gate)
{
    return gate->era % 2 == 1;
}

static inline void gate_leave(struct gate *gate)
{
    atomic_fetch_sub_explicit(&gate->users, 1, memory_order_release);
    gates_entered_by_thread--;
}

/* Succeeds only while the gate is open in that era. The caller then owes a gate_leave. */
static inline bool gate_enter(struct gate *gate, unsigned era)
{
    if (gate->era != era || era % 2 == 0)
        return false;
    gates_entered_by_thread++;
    gate->users++;
    if (gate->era == era)
        return true;
    gate_leave(gate);
    return false;
}

static inline void gate_leave_seat(struct gate *gate)
{
    atomic_store_explicit(&gate->is_seat_taken, false, memory_order_release);
    gates_entered_by_thread--;
}

/* Like gate_enter, but also fails while another has the seat. Leaving it is a plain store, which
 * saves one of the two locked instructions that are most of the cost of reading a number. */
static inline bool gate_take_seat(struct gate *gate, unsigned era)
{
    if (gate->era != era || era % 2 == 0)
        return false;
    gates_entered_by_thread++;
    if (atomic_exchange(&gate->is_seat_taken, true)) {
        gates_entered_by_thread--;
        return false;
    }
    if (gate->era == era)
        return true;
    gate_leave_seat(gate);
    return false;
}

void gate_open(struct gate *gate);

/* Waits until all users have left, unless that may never be: in a forked child, whose other threads
 * are gone, and when the caller is inside a gate itself, as when a callback calls exit. */
void gate_close(struct gate *gate);

#endif
