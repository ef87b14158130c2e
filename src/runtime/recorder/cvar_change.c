#include "runtime/recorder/cvar_change.h"

#include "mpit/api/cvar_handles.h"
#include "mpit/api/state.h"
#include "runtime/recorder/items.h"
#include "runtime/recorder/own_variables.h"
#include "runtime/recorder/pmpi_variables.h"

#include <limits.h>

static bool may_any_thread_call_mpi;

void cvar_change_note_thread_level(int level)
{
    may_any_thread_call_mpi = level == MPI_THREAD_MULTIPLE;
}

static const struct item *find_cvar(const char *name, struct worker **worker)
{
    *worker = NULL;
    mpit_lock();
    const struct item *cvar = own_variables_find_cvar(name, worker);
    cvar = cvar ? cvar : pmpi_variables_find_cvar(name);
    mpit_unlock();
    return cvar;
}

bool cvar_change_is_local(const struct request *request)
{
    const struct item *cvar = find_cvar(request->name, &(struct worker *){NULL});
    /* The MPI library frees the old string, which its own thread may be reading. */
    return !cvar || (cvar->scope == MPI_T_SCOPE_LOCAL &&
                     (cvar->own || (may_any_thread_call_mpi && cvar->datatype != MPI_CHAR)));
}

void cvar_change_prepare(struct cvar_change *change, const struct request *request)
{
    change->request = *request;
    change->cvar = find_cvar(request->name, &change->worker);
}

static enum outcome outcome_of_code(int code)
{
    if (code == MPI_SUCCESS)
        return OUTCOME_APPLIED;
    if (code == MPI_T_ERR_INVALID_INDEX || code == MPI_T_ERR_INVALID_HANDLE)
        return OUTCOME_ABSENT;
    if (code == MPI_T_ERR_CVAR_SET_NOT_NOW)
        return OUTCOME_NOT_NOW;
    if (code == MPI_T_ERR_CVAR_SET_NEVER)
        return OUTCOME_NEVER;
    return code == MPI_T_ERR_MEMORY ? OUTCOME_NO_MEMORY : OUTCOME_INVALID;
}

/* Returns false, with the outcome set, if there is no value that it could go back to. */
static bool read_previous(struct cvar_change *change)
{
    buffer_rewind(&change->effect);
    if (change->cvar && item_read_cvar(change->cvar, &change->previous, &(int){0}, &change->effect))
        return true;
    bool is_absent = reading_of(buffer_bytes(&change->effect)).form == FORM_ABSENT;
    change->outcome = change->previous.has_failed ? OUTCOME_NO_MEMORY
                      : is_absent                 ? OUTCOME_ABSENT
                                                  : OUTCOME_INVALID;
    return false;
}

static int write_text(const struct item *cvar, const char *text)
{
    const struct datatype *type = item_info(cvar).type;
    if (type->form == FORM_STRING)
        return mpit_write_cvar_once(cvar, text, INT_MAX);
    union datatype_number number;
    return datatype_encode(type, text, &number) ? mpit_write_cvar_once(cvar, &number, 1)
                                                : MPI_T_ERR_INVALID;
}

void cvar_change_make(struct work *work)
{
    struct cvar_change *change = (struct cvar_change *)work;
    if (!read_previous(change))
        return;
    change->outcome = outcome_of_code(write_text(change->cvar, change->request.value));
    struct buffer raw = {0};
    item_read_cvar(change->cvar, &raw, &(int){0}, &change->effect);
    buffer_clear(&raw);
}

void cvar_change_rehearse(struct work *work)
{
    struct cvar_change *change = (struct cvar_change *)work;
    if (read_previous(change))
        change->outcome =
            outcome_of_code(mpit_write_cvar_once(change->cvar, change->previous.data, INT_MAX));
}

bool cvar_change_undo(const struct cvar_change *change)
{
    return mpit_write_cvar_once(change->cvar, change->previous.data, INT_MAX) == MPI_SUCCESS;
}
