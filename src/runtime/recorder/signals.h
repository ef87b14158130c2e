/* Hears of a signal that is about to end the process, and then lets it. A scheduler may kill all of
 * a job's processes once its ranks have gone, so the dump has to be written before. The program
 * cannot see the handlers, and any that it sets replace them. */
#ifndef PVARIUM_RUNTIME_RECORDER_SIGNALS_H
#define PVARIUM_RUNTIME_RECORDER_SIGNALS_H

#include "common/elf.h"

void signals_catch(void (*before_death)(int number));
void signals_note_load(const struct elf_object *object);

#endif
