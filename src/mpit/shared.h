/* What the files of this folder share. */
#ifndef PVARIUM_MPIT_SHARED_H
#define PVARIUM_MPIT_SHARED_H

#include "host/host.h"
#include "registry/index_map.h"
#include "registry/pvar_view.h"
#include "registry/registry.h"

enum {
    MPIT_NAME_SIZE = 256 /* of a host name that is only compared with ours */
};

/* Stores through an out-argument that the caller may have left NULL. */
#define MPIT_GIVE(out, value) ((out) ? (void)(*(out) = (value)) : (void)0)

/* Handle types are pointers on every host, and ours hold a token that is never dereferenced. */
#define MPIT_HANDLE(type, token) ((type)(token)) /* NOLINT(performance-no-int-to-ptr) */

/* strings.c: returns a string by MPI_T's convention for a buffer and its length. */
void mpit_give_string(char *buffer, int *length, const char *format, ...) PRINTF_LIKE(3);

/* indices.c: the merged numbering, brought up to date with the host on each use. */
int mpit_give_count(enum registry_kind kind, int *count);
struct index_entry mpit_entry(enum registry_kind kind, int merged);
int mpit_merged_index(enum registry_kind kind, int host_index);
int mpit_give_index(enum registry_kind kind, const char *name, int var_class, int *merged);

/* enums.c */
MPI_T_enum mpit_enum_of(const struct choices *choices);

/* pvars.c */
int mpit_class_of(const struct pvar *pvar);

/* cvar_handles.c and sessions.c: each frees all that the calling client still holds. */
void mpit_free_cvar_handles(void);
void mpit_free_sessions(void);

/* sessions.c */
struct mpit_pvar_handle {
    struct pvar_view view; /* its pvar is NULL for a variable of the host's */
    MPI_T_pvar_session host_session;
    MPI_T_pvar_handle host_handle;
    bool continuous, readonly, atomic;
    atomic_bool host_started;
};

/* These take no lock. Only a session's own handles are found, and never ALL_HANDLES. */
int mpit_find_pvar_handle(MPI_T_pvar_session session, MPI_T_pvar_handle handle,
                          struct mpit_pvar_handle **found);
int mpit_visit_pvar_handles(MPI_T_pvar_session session,
                            int (*visit)(struct mpit_pvar_handle *handle), int error_if_any_fails);

#endif
