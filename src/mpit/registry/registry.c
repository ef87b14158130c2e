#include "mpit/registry/registry.h"

#include "common/array.h"
#include "mpit/registry/attachment.h"
#include "mpit/registry/cvar.h"

#include <search.h>

static struct {
    pthread_mutex_t lock; /* never held while a library's callback runs or is waited for */
    struct registry_entry **entries[ENTRY_KINDS];
    int counts[ENTRY_KINDS];
    void *by_name; /* a tree for tsearch */
} registry = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* One call of registry_publish. */
struct publication {
    const struct pvarium_table *table;
    const struct registry_entry *category; /* of the rows to come */
    enum pvarium_status status;
    const char *fault;
    const char *rival; /* the provider that has the name already */
};

static void lock(void)
{
    pthread_mutex_lock(&registry.lock);
}

static void unlock(void)
{
    pthread_mutex_unlock(&registry.lock);
}

/* A forked child that exits runs the libraries' destructors, which withdraw. */
static void keep_usable_in_forked_children(void)
{
    pthread_atfork(lock, unlock, unlock);
}

static int compare_names(const void *left, const void *right)
{
    const struct registry_entry *a = left, *b = right;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    if (a->kind == ENTRY_PVAR && row_class(&a->row) != row_class(&b->row))
        return (int)row_class(&a->row) - (int)row_class(&b->row);
    return strcmp(a->row.name, b->row.name);
}

static struct registry_entry *find_namesake(const struct registry_entry *entry)
{
    struct registry_entry *const *node = tfind(entry, &registry.by_name, compare_names);
    return node ? *node : NULL;
}

static bool append(struct registry_entry *entry)
{
    int *count = &registry.counts[entry->kind];
    struct registry_entry **grown =
        array_grow(registry.entries[entry->kind], *count, sizeof(struct registry_entry *));
    if (!grown)
        return false;
    registry.entries[entry->kind] = grown;
    if (!tsearch(entry, &registry.by_name, compare_names))
        return false;
    entry->index = *count;
    grown[(*count)++] = entry;
    return true;
}

static struct registry_entry *refuse(struct publication *publication, const char *fault)
{
    publication->status = fault ? PVARIUM_INVALID : PVARIUM_NO_MEMORY;
    publication->fault = fault ? fault : "out of memory";
    return NULL;
}

/* Takes `fresh` over. Returns it, or the withdrawn or shared entry that stands for it, or NULL. */
static struct registry_entry *adopt(struct publication *publication, struct registry_entry *fresh)
{
    struct registry_entry *known = fresh ? find_namesake(fresh) : NULL;
    if (fresh && !known && append(fresh))
        return fresh;
    bool is_equal = known && entry_equal(known, fresh);
    entry_destroy(fresh);
    if (!known)
        return refuse(publication, NULL);
    if (is_equal && !known->table)
        return known;
    if (known->kind == ENTRY_ENUM)
        return refuse(publication, "another enum has the name of its enum");
    publication->rival = known->provider;
    return refuse(publication, known->table || known->kind == ENTRY_CATEGORY
                                   ? "its name is taken by "
                                   : "it differs from the withdrawn row of that name from ");
}

static void add_category(struct publication *publication, const struct pvarium_row *row)
{
    const struct registry_entry *parent = NULL;
    if (row->parent) {
        parent = find_namesake(
            &(struct registry_entry){.kind = ENTRY_CATEGORY, .row.name = row->parent});
        if (!parent) {
            refuse(publication, "its parent is not a category that came before");
            return;
        }
    }
    struct registry_entry *fresh = entry_create(row, publication->table->provider);
    if (fresh)
        fresh->category = parent;
    publication->category = adopt(publication, fresh);
}

static void add_member(struct publication *publication, const struct pvarium_row *row)
{
    const struct registry_entry *named =
        entry_needs_enum(row) ? adopt(publication, entry_create_enum(row)) : NULL;
    if (publication->fault)
        return;
    struct registry_entry *fresh = entry_create(row, publication->table->provider);
    if (fresh) {
        fresh->category = publication->category;
        fresh->choices = named ? &named->items : NULL;
    }
    struct registry_entry *entry = adopt(publication, fresh);
    if (!entry)
        return;
    if (!entry_attach(entry, row)) {
        refuse(publication, "its storage serves another row of this kind, or was not zeroed");
        return;
    }
    entry->table = publication->table;
    if (entry->kind == ENTRY_CVAR && !cvar_holds_legal_value(entry))
        refuse(publication, "its default is not among the values that it takes");
}

/* Steps through a table's entries. Start from a zeroed cursor. */
struct cursor {
    int kind, index;
};

static struct registry_entry *next_of(const struct pvarium_table *table, struct cursor *at)
{
    for (; at->kind < ENTRY_KINDS; at->kind++, at->index = 0)
        while (at->index < registry.counts[at->kind])
            if (registry.entries[at->kind][at->index++]->table == table)
                return registry.entries[at->kind][at->index - 1];
    return NULL;
}

/* Opens what this call attached if it succeeded, and else restores the registry. */
static void conclude(const struct publication *publication, const int counts_before[ENTRY_KINDS])
{
    struct cursor at = {0};
    for (struct registry_entry *entry; (entry = next_of(publication->table, &at));) {
        if (publication->fault) {
            entry_detach(entry);
            entry->table = NULL;
        } else {
            refcount_open(&entry->refcount);
        }
    }
    for (int kind = 0; publication->fault && kind < ENTRY_KINDS; kind++) {
        while (registry.counts[kind] > counts_before[kind]) {
            struct registry_entry *entry = registry.entries[kind][--registry.counts[kind]];
            tdelete(entry, &registry.by_name, compare_names);
            entry_destroy(entry);
        }
    }
}

static void add_rows(struct publication *publication, struct text *error)
{
    int counts_before[ENTRY_KINDS];
    memcpy(counts_before, registry.counts, sizeof counts_before);
    const struct pvarium_list *rows = &publication->table->rows;
    for (size_t i = 0; i < rows->count && !publication->fault; i++) {
        const struct pvarium_row *row = list_item(rows, i);
        const char *fault = row_fault(row);
        if (fault)
            refuse(publication, fault);
        else if (entry_kind_of(row) == ENTRY_CATEGORY)
            add_category(publication, row);
        else
            add_member(publication, row);
        if (publication->fault)
            text_append(error, "row %zu (%.100s) of %s: %s%s", i, row->name ? row->name : "NULL",
                        publication->table->provider, publication->fault,
                        publication->rival ? publication->rival : "");
    }
    conclude(publication, counts_before);
}

enum pvarium_status registry_publish(const struct pvarium_table *table, struct text *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, keep_usable_in_forked_children);

    struct publication publication = {.table = table};
    lock();
    const char *fault = table_fault(table);
    if (!fault && next_of(table, &(struct cursor){0}))
        fault = "it is published already";
    if (fault)
        text_append(error, "the table: %s", fault);
    else
        add_rows(&publication, error);
    unlock();
    return fault ? PVARIUM_INVALID : publication.status;
}

const char *registry_provider_of(const struct pvarium_table *table)
{
    lock();
    const struct registry_entry *entry = table ? next_of(table, &(struct cursor){0}) : NULL;
    unlock();
    return entry ? entry->provider : NULL;
}

void registry_withdraw(const struct pvarium_table *table)
{
    lock();
    struct cursor at = {0};
    for (struct registry_entry *entry; table && (entry = next_of(table, &at));) {
        unlock();
        refcount_close(&entry->refcount);
        lock();
        if (entry->table == table && !refcount_is_open(&entry->refcount)) {
            entry_detach(entry);
            entry->table = NULL;
        }
    }
    unlock();
}

int registry_count(enum entry_kind kind)
{
    lock();
    int count = registry.counts[kind];
    unlock();
    return count;
}

struct registry_entry *registry_entry(enum entry_kind kind, int index)
{
    lock();
    struct registry_entry *entry = registry.entries[kind][index];
    unlock();
    return entry;
}

struct registry_entry *registry_find(enum entry_kind kind, const char *name, unsigned pvar_class)
{
    lock();
    struct registry_entry *entry = find_namesake(
        &(struct registry_entry){.kind = kind, .row = {.name = name, .flags = pvar_class}});
    unlock();
    return entry;
}
