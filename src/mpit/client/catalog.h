/* What MPI_T tells an ordinary client about a variable. Calls go to the PMPI_T_ names, unseen by
 * profilers. A lack of memory ends the program. */
#ifndef PVARIUM_MPIT_CLIENT_CATALOG_H
#define PVARIUM_MPIT_CLIENT_CATALOG_H

#include "mpit/values/translation.h"

#include <stdbool.h>

enum variable_kind {
    VARIABLE_PVAR,
    VARIABLE_CVAR
};

struct described {
    int index;
    bool is_continuous;
    struct mpit_info info;
    struct variable variable;
    struct choices *choices; /* these three hold what the former two point to */
    char *texts;
    struct buffer encoded;
};

int catalog_count(enum variable_kind kind);

/* False for an index that the MPI library cannot describe. After true, the caller owes a
 * described_clear. */
bool catalog_describe(enum variable_kind kind, int index, struct described *described);
bool catalog_find_cvar(const char *name, struct described *described);
void described_clear(struct described *described);

#endif
