/* Whether all ranks have pvarium. No rank waits for one that lacks it, or sends it a message. */
#ifndef PVARIUM_MPI_PRESENCE_H
#define PVARIUM_MPI_PRESENCE_H

#include "common/elf.h"

#include <stdbool.h>
#include <stdint.h>

enum presence {
    PRESENCE_OF_ALL,
    PRESENCE_OF_SOME,
    PRESENCE_UNKNOWN /* the launcher does not tell */
};

/* Before MPI starts. `on_abort` runs when the MPI library is about to have the job ended. */
void presence_announce(void (*on_abort)(void));
void presence_note_load(const struct elf_object *object);

/* After MPI_Init, and the same on all ranks that have announced themselves. `speaks` becomes true
 * on one of them. */
enum presence presence_find(bool *speaks);

/* The same on all ranks of a job, and on no others. */
int64_t presence_token(int ranks);

#endif
