#include "runtime/recorder/items.h"

#include "mpit/api/catalog.h"
#include "mpit/api/cvar_handles.h"
#include "mpit/api/mpit.h"
#include "mpit/api/sessions.h"
#include "mpit/api/state.h"
#include "mpit/registry/labels.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static struct {
    MPI_T_pvar_session session;
    int most_elements;
} items;

bool items_open(int ranks, int rank_limit)
{
    items.most_elements = ranks > rank_limit ? MAX(ranks - 1, 1) : INT_MAX;
    return mpit_create_recorders_session(&items.session) == MPI_SUCCESS;
}

void items_close(void)
{
    mpit_pvar_session_free(&items.session);
}

struct mpit_info item_info(const struct item *item)
{
    return (struct mpit_info){.is_cvar = item->kind == ENTRY_CVAR,
                              .name = item->name,
                              .description = item->description,
                              .type = DATATYPE_FIND(item->datatype),
                              .choices = item->choices,
                              .bind = item->bind,
                              .var_class = item->var_class,
                              .scope = item->scope};
}

bool item_builds_up(const struct item *pvar)
{
    struct pvarium_row row = {.flags = item_registry_class(pvar->var_class)};
    return pvar->kind == ENTRY_PVAR && (row_is_sum(&row) || row_is_watermark(&row));
}

int item_most_elements(const struct item *pvar)
{
    bool is_own = pvar->own && provider_is_own(pvar->own->provider);
    return pvar->bind == MPI_T_BIND_MPI_COMM && !is_own ? items.most_elements : INT_MAX;
}

static bool has_failed(struct buffer *reading, const char *function, int code)
{
    if (code != MPI_SUCCESS)
        translate_failure(reading, function, mpit_standard_code(code));
    return code != MPI_SUCCESS;
}

static bool start_watch(const struct watch *watch, const struct item *pvar, struct buffer *reading)
{
    const char *refusal = NULL;
    if (watch->count > item_most_elements(pvar))
        refusal = ITEM_TOO_LONG;
    /* Open MPI's pml_monitoring_flush switches monitoring and writes files when it is used. */
    if (!pvar->continuous && pvar->var_class == MPI_T_PVAR_CLASS_GENERIC)
        refusal = "starting a generic variable may change the job";
    if (refusal)
        reading_put_text(reading, FORM_ERROR, refusal);
    return !refusal &&
           (pvar->continuous || !has_failed(reading, "MPI_T_pvar_start",
                                            mpit_pvar_start(items.session, watch->handle)));
}

bool watch_open(struct watch *watch, const struct item *pvar, struct buffer *reading)
{
    *watch = (struct watch){.handle = MPI_T_PVAR_HANDLE_NULL};
    struct mpit_info info = item_info(pvar);
    if (translate_if_unreachable(reading, &info, true) ||
        has_failed(reading, "MPI_T_pvar_handle_alloc",
                   mpit_pvar_handle_alloc(items.session, pvar->index, NULL, &watch->handle,
                                          &watch->count)))
        return false;
    watch->count = MAX(watch->count, 0);
    bool has_started = start_watch(watch, pvar, reading);
    if (!has_started)
        watch_close(watch);
    return has_started;
}

bool watch_read(const struct watch *watch, struct buffer *raw, struct buffer *reading)
{
    size_t size = ((size_t)watch->count + 1) * sizeof(uint64_t);
    buffer_rewind(raw);
    char *room = buffer_extend(raw, size);
    return !has_failed(reading, "MPI_T_pvar_read",
                       room ? mpit_pvar_read(items.session, watch->handle, memset(room, 0, size))
                            : MPI_T_ERR_MEMORY);
}

void watch_close(struct watch *watch)
{
    if (watch->handle != MPI_T_PVAR_HANDLE_NULL)
        mpit_pvar_handle_free(items.session, &watch->handle);
}

static const char *read_delimiter(struct buffer *room)
{
    int index;
    mpit_lock();
    const struct item *delimiter =
        mpit_give_index(ENTRY_CVAR, ENV_LIST_DELIMITER_CVAR, 0, &index) == MPI_SUCCESS
            ? mpit_item(ENTRY_CVAR, index)
            : NULL;
    mpit_unlock();
    return delimiter && mpit_read_cvar_once(delimiter, room, &(int){0}) == MPI_SUCCESS ? room->data
                                                                                       : NULL;
}

bool item_read_cvar(const struct item *cvar, struct buffer *raw, int *count, struct buffer *reading)
{
    struct mpit_info info = item_info(cvar);
    buffer_rewind(raw);
    if (translate_if_unreachable(reading, &info, true) ||
        has_failed(reading, "MPI_T_cvar_read", mpit_read_cvar_once(cvar, raw, count)))
        return false;
    if (info.type->form != FORM_STRING || !strchr(raw->data, '=')) {
        translate_cvar(reading, &info, raw->data, *count, NULL);
        return true;
    }
    /* `raw` keeps any secrets, since it may be written back. */
    struct buffer copy = {0}, delimiter = {0};
    buffer_put_string(&copy, raw->data);
    reading->has_failed |= copy.has_failed;
    if (!copy.has_failed)
        translate_cvar(reading, &info, copy.data, *count,
                       cvar->own ? NULL : read_delimiter(&delimiter));
    buffer_clear(&copy);
    buffer_clear(&delimiter);
    return true;
}

void items_keep(struct bytes *kept, const struct buffer *reading)
{
    struct bytes fresh = buffer_bytes(reading);
    if (bytes_equal(*kept, fresh))
        return;
    char *copy = fresh.size > 0 ? malloc(fresh.size) : NULL;
    free((char *)kept->data);
    *kept =
        copy ? (struct bytes){memcpy(copy, fresh.data, fresh.size), fresh.size} : (struct bytes){0};
}

void items_put_kept(struct buffer *readings, struct bytes kept)
{
    if (kept.size > 0)
        buffer_append(readings, kept.data, kept.size);
    else
        reading_put_text(readings, FORM_ERROR, "the rank is out of memory");
}
