/* The launcher's store of keys, in which each rank leaves one before MPI_Init's own barrier. After
 * that, all ranks get the same answer about a key, at once and without an MPI message. */
#ifndef PVARIUM_MPI_PMI_H
#define PVARIUM_MPI_PMI_H

#include "common/elf.h"

#include <stdbool.h>

#define PMI_KEY "pvarium"

struct pmi {
    /* Has the object's calls of the launcher come by here. `on_abort` runs before it ends the job.
     */
    void (*attach)(const struct elf_object *object, void (*on_abort)(void));
    bool (*has_put)(void); /* and can ask */
    bool (*has_key_of)(int rank);
    const char *(*job_name)(void); /* or NULL */
};

/* The wire protocol that MPICH speaks with Hydra and with Slurm, and the library that Open MPI
 * uses. */
extern const struct pmi pmi_1, pmi_x;

#endif
