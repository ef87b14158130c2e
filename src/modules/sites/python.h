/* The Python lines behind mpi4py's calls. */
#ifndef PVARIUM_MODULES_SITES_PYTHON_H
#define PVARIUM_MODULES_SITES_PYTHON_H

#include "common/elf.h"

#include <stdint.h>

/* Within elf_visit. Returns whether the object is mpi4py, whose lines are then followed. */
bool python_attach(const struct elf_object *object);

/* For a call that mpi4py is making: its innermost frame_item, ITEM_REST, or 0 if there is none. */
uint32_t python_frame(void);

#endif
