/* Learns from Open MPI's log which btl it has chosen for each peer. For the wrappers. */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVERS_OB1_OBSERVER_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVERS_OB1_OBSERVER_H

#include <stdarg.h>
#include <stdbool.h>

/* The verbosity to answer, so that the line is written. `caller` is the return address. */
int ob1_observer_raise_verbosity(int verbosity, const void *caller);

/* Returns whether the line was written for us alone, and is to be dropped. */
bool ob1_observer_note_line(const char *format, va_list arguments);

#endif
