#include "modules/sites/merge.h"

#include "profile/item_rows.h"
#include "profile/rank_values.h"

static const char *name_site(const struct usage_walk *walk, struct buffer *name)
{
    item_put_site(name, walk->items, walk->item);
    return item_text(walk->items, walk->item->key.function);
}

static void read_rank(struct rank_values *values, const struct record_copy *record,
                      struct cursor *sampled, struct buffer *part)
{
    (void)sampled;
    item_rows_put(&(struct row_maker){.kind = ITEM_SITE, .name = name_site},
                  record_copy_items(record), rank_values_owner(values), part, values->arena);
}

const struct module_merge sites_merge = {.name = "sites",
                                         .size = sizeof(struct table),
                                         .read = read_rank,
                                         .merge = table_merge,
                                         .encode = table_put};
