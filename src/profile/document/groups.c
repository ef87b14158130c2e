#include "profile/document/groups.h"

#include "common/array.h"
#include "common/hash.h"
#include "common/json_values.h"

#include <inttypes.h>

static bool add(struct groups *groups, json_t *value, const struct holders *holders)
{
    char hash[sizeof "0123456789abcdef"];
    snprintf(hash, sizeof hash, "%" PRIx64, json_add_to_hash(HASH_START, value));
    if (!groups->index_by_hash)
        groups->index_by_hash = json_object();
    if (!json_object_get(groups->index_by_hash, hash)) {
        if (groups->is_bounded && groups->count == GROUPS_MOST_IF_BOUNDED)
            return true;
        struct value_group *grown = array_grow(groups->items, groups->count, sizeof *grown);
        if (!grown)
            return false;
        groups->items = grown;
        if (json_object_set_new(groups->index_by_hash, hash, json_integer(groups->count)) != 0)
            return false;
        grown[groups->count++] = (struct value_group){.value = json_incref(value)};
    }
    struct value_group *group = &groups->items[json_integer_at(groups->index_by_hash, hash)];
    bool ok = holders_add(&group->holders, holders);
    if (groups->is_bounded)
        holders_cut(&group->holders);
    return ok;
}

bool groups_add(struct groups *groups, json_t *value, struct range ranks)
{
    struct holders holders = holders_in(&ranks);
    return value && add(groups, value, &holders);
}

bool groups_add_part(struct groups *groups, const json_t *part)
{
    bool ok = true;
    size_t index;
    const json_t *group;
    json_array_foreach(part, index, group) {
        struct holders holders = {0};
        json_t *value = json_object_get(group, groups->key);
        ok = ok && value && holders_read(group, &holders) && add(groups, value, &holders);
        holders_clear(&holders);
    }
    return ok;
}

json_t *groups_to_json(const struct groups *groups)
{
    json_t *list = json_array();
    for (int i = 0; i < groups->count; i++) {
        json_t *group = json_object();
        holders_put(&group, &groups->items[i].holders);
        if (!groups->is_bounded)
            json_object_del(group, "count");
        json_put(&group, groups->key, json_incref(groups->items[i].value));
        json_push(&list, group);
    }
    return list;
}

void groups_clear(struct groups *groups)
{
    for (int i = 0; i < groups->count; i++) {
        json_decref(groups->items[i].value);
        holders_clear(&groups->items[i].holders);
    }
    free(groups->items);
    json_decref(groups->index_by_hash);
}
