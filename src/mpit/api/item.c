#include "mpit/api/item.h"

#include "mpit/registry/cvar.h"
#include "mpit/registry/labels.h"
#include "mpit/registry/pvar_view.h"

bool mpit_integer_timers;

static const int classes[] = {[PVARIUM_STATE] = MPI_T_PVAR_CLASS_STATE,
                              [PVARIUM_LEVEL] = MPI_T_PVAR_CLASS_LEVEL,
                              [PVARIUM_SIZE] = MPI_T_PVAR_CLASS_SIZE,
                              [PVARIUM_PERCENTAGE] = MPI_T_PVAR_CLASS_PERCENTAGE,
                              [PVARIUM_HIGHWATERMARK] = MPI_T_PVAR_CLASS_HIGHWATERMARK,
                              [PVARIUM_LOWWATERMARK] = MPI_T_PVAR_CLASS_LOWWATERMARK,
                              [PVARIUM_COUNTER] = MPI_T_PVAR_CLASS_COUNTER,
                              [PVARIUM_AGGREGATE] = MPI_T_PVAR_CLASS_AGGREGATE,
                              [PVARIUM_TIMER] = MPI_T_PVAR_CLASS_TIMER,
                              [PVARIUM_GENERIC] = MPI_T_PVAR_CLASS_GENERIC};

static const int scopes[] = {[PVARIUM_SCOPE_CONSTANT] = MPI_T_SCOPE_CONSTANT,
                             [PVARIUM_SCOPE_READONLY] = MPI_T_SCOPE_READONLY,
                             [PVARIUM_SCOPE_LOCAL] = MPI_T_SCOPE_LOCAL,
                             [PVARIUM_SCOPE_GROUP] = MPI_T_SCOPE_GROUP,
                             [PVARIUM_SCOPE_GROUP_EQ] = MPI_T_SCOPE_GROUP_EQ,
                             [PVARIUM_SCOPE_ALL] = MPI_T_SCOPE_ALL,
                             [PVARIUM_SCOPE_ALL_EQ] = MPI_T_SCOPE_ALL_EQ};

unsigned item_registry_class(int var_class)
{
    for (unsigned candidate = PVARIUM_STATE; candidate <= PVARIUM_GENERIC; candidate++)
        if (classes[candidate] == var_class)
            return candidate;
    return 0;
}

static void append_description(const struct registry_entry *own, struct text *text)
{
    const struct pvarium_row *row = &own->row;
    text_append(text, "%s", row->description);
    if (own->kind == ENTRY_CATEGORY)
        return;
    if (row->kind == PVARIUM_ROW_INT_ || row->kind == PVARIUM_ROW_DOUBLE_) {
        text_append(text, LABEL_RANGE);
        cvar_describe_legal_values(own, text);
        text_append(text, ".");
    }
    if (own->kind == ENTRY_CVAR && row->flags & PVARIUM_BEFORE_INIT)
        text_append(text, LABEL_FIXED);
    text_append(text, LABEL_PROVIDER "%s", own->provider);
    const char *time_unit = mpit_integer_timers ? "nanoseconds" : "seconds";
    if (own->kind == ENTRY_PVAR)
        text_append(text, LABEL_UNIT "%s", row_is_in_seconds(row) ? time_unit : row->unit);
    text_append(text, LABEL_END);
}

static bool allocate_texts(struct item *item, size_t name_size, size_t description_size)
{
    item->name = calloc(name_size + description_size, 1);
    item->description = item->name ? item->name + name_size : NULL;
    return item->name != NULL;
}

bool item_describe_own(struct item *item)
{
    const struct pvarium_row *row = &item->own->row;
    struct text measured = {0};
    append_description(item->own, &measured);
    if (!allocate_texts(item, strlen(row->name) + 1, measured.length + 1))
        return false;
    memcpy(item->name, row->name, strlen(row->name));
    append_description(item->own, &(struct text){item->description, measured.length + 1, 0});

    item->verbosity = MPI_T_VERBOSITY_USER_BASIC;
    item->bind = row->flags & PVARIUM_PER_COMM ? MPI_T_BIND_MPI_COMM : MPI_T_BIND_NO_OBJECT;
    item->choices = item->own->choices;
    item->datatype = mpit_datatype_of(pvar_shown_type(item->own, mpit_integer_timers));
    if (item->kind == ENTRY_CVAR)
        item->scope = scopes[row_class(row)];
    if (item->kind == ENTRY_PVAR) {
        item->var_class = classes[row_class(row)];
        item->continuous = row_is_continuous(row);
        item->atomic = row_is_resettable(row);
        item->readonly = !item->atomic;
    }
    return true;
}

/* Every other argument is real, since MPI libraries crash on some NULL ones. */
static bool ask_pmpi(struct item *it, int *name_size, int *description_size, MPI_T_enum *enumtype)
{
    int unused = 0, status = MPI_T_ERR_INVALID_INDEX;
    if (it->kind == ENTRY_PVAR)
        status = pmpi.T_pvar_get_info(it->pmpi_index, it->name, name_size, &it->verbosity,
                                      &it->var_class, &it->datatype, enumtype, it->description,
                                      description_size, &it->bind, &it->readonly, &it->continuous,
                                      &it->atomic);
    if (it->kind == ENTRY_CVAR)
        status = pmpi.T_cvar_get_info(it->pmpi_index, it->name, name_size, &it->verbosity,
                                      &it->datatype, enumtype, it->description, description_size,
                                      &it->bind, &it->scope);
    if (it->kind == ENTRY_CATEGORY)
        status = pmpi.T_category_get_info(it->pmpi_index, it->name, name_size, it->description,
                                          description_size, &unused, &unused, &unused);
#if MPI_VERSION >= 4
    if (it->kind == ENTRY_EVENT)
        status = pmpi.T_event_get_info(it->pmpi_index, it->name, name_size, &it->verbosity, NULL,
                                       NULL, &unused, enumtype, NULL, it->description,
                                       description_size, &it->bind);
#endif
    return status == MPI_SUCCESS;
}

bool item_describe_pmpi(struct item *item)
{
    int name_size = 0, description_size = 0;
    MPI_T_enum enumtype = MPI_T_ENUM_NULL;
    if (!ask_pmpi(item, &name_size, &description_size, &enumtype) ||
        !allocate_texts(item, (size_t)name_size + 1, (size_t)description_size + 1))
        return false;
    if (!ask_pmpi(item, &name_size, &description_size, &enumtype)) {
        free(item->name);
        item->name = item->description = NULL;
        return false;
    }
    item->choices = mpit_copy_pmpi_enum(enumtype);
    return true;
}

int item_pmpi_code(const struct item *item, int code, int if_dropped)
{
    if (code == MPI_SUCCESS)
        return code;
    struct item probe = {.kind = item->kind, .pmpi_index = item->pmpi_index};
    if (!ask_pmpi(&probe, &(int){0}, &(int){0}, &(MPI_T_enum){MPI_T_ENUM_NULL}))
        return if_dropped;
    /* Open MPI says so of cvars that it describes but cannot read. */
    return code == MPI_T_ERR_INVALID_INDEX ? MPI_T_ERR_INVALID : code;
}
