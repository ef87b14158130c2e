/* What MPI_T says about one index. It is found out once, and then stays, whatever becomes of the
 * variable: Open MPI forgets hundreds of them in MPI_Init. */
#ifndef PVARIUM_MPIT_API_ITEM_H
#define PVARIUM_MPIT_API_ITEM_H

#include "mpit/api/shared.h"
#include "mpit/registry/entry.h"

struct member_list {
    int *indices;
    int count;
    int own_seen; /* the registry's entries below this index have been considered */
};

struct item {
    enum entry_kind kind;
    int index;
    struct registry_entry *own; /* or NULL */
    int pmpi_index;             /* or -1. Only a category can be both ours and the MPI library's. */
    bool is_hidden;             /* its name leads to a library's, which was published later */

    char *name, *description;
    int verbosity, bind;
    MPI_Datatype datatype;
    const struct choices *choices;
    int var_class, readonly, continuous, atomic; /* of a pvar */
    int scope;                                   /* of a cvar */
    struct member_list members[ENTRY_ENUM];      /* of a category, by kind */
};

/* The storage of PVARIUM_INTEGER_TIMERS, which only the environment sets. */
extern bool mpit_integer_timers;

/* Each fills in all from `name` on, and returns whether it could. */
bool item_describe_own(struct item *item);
bool item_describe_pmpi(struct item *item);

/* The MPI library's code, or `if_dropped` if it failed because it no longer has the variable. */
int item_pmpi_code(const struct item *item, int code, int if_dropped);

/* Returns 0 for a number that is no class of MPI_T's. */
unsigned item_registry_class(int var_class);

#endif
