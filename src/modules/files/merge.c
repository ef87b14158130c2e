#include "modules/files/merge.h"

#include "profile/item_rows.h"
#include "profile/rank_values.h"

static const char *name_file(const struct usage_walk *walk, struct buffer *name)
{
    if (walk->item->key.place != ITEM_REST)
        buffer_put_string(name, item_text(walk->items, walk->item->key.place));
    return "";
}

static int cell_of(const struct usage_walk *walk)
{
    const char *function = item_text(walk->items, walk->item->key.function);
    int access = strstr(function, "read")    ? ACCESS_READS
                 : strstr(function, "write") ? ACCESS_WRITES
                                             : 0;
    if (access && (strstr(function, "_all") || strstr(function, "_ordered")))
        access |= ACCESS_IS_COLLECTIVE;
    if (access && text_begins_with(function, "MPI_File_i"))
        access |= ACCESS_IS_NONBLOCKING;
    return access | (strstr(function, "_end") ? ACCESS_ENDS : 0) | (int)walk->size_class;
}

static void read_rank(struct rank_values *values, const struct record_copy *record,
                      struct cursor *sampled, struct buffer *part)
{
    (void)sampled;
    item_rows_put(&(struct row_maker){ITEM_FILE, name_file, cell_of}, record_copy_items(record),
                  rank_values_owner(values), part, values->arena);
}

const struct module_merge files_merge = {.name = "files",
                                         .size = sizeof(struct table),
                                         .read = read_rank,
                                         .merge = table_merge,
                                         .encode = table_put};
