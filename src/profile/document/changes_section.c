#include "profile/document/changes_section.h"

#include "common/array.h"
#include "common/json_values.h"

json_t *changes_of_rank(const json_t *journal, int rank)
{
    static const char *const keys[] = {"name", "value", "previous", "time", "seconds"};
    json_t *changes = json_object();
    size_t index;
    const json_t *entry;
    json_array_foreach(journal, index, entry) {
        if (strcmp(json_string_at(entry, "state"), "applied") != 0)
            continue;
        json_t *change = json_object();
        for (int i = 0; i < ARRAY_LENGTH(keys); i++) {
            json_t *value = json_object_get(entry, keys[i]);
            json_put(&change, keys[i], value ? json_incref(value) : json_null());
        }
        json_put(&change, "ranks", json_sprintf("%d", rank));
        char id[32];
        snprintf(id, sizeof id, "%lld", json_integer_at(entry, "id"));
        json_put(&changes, id, change);
    }
    return changes;
}

static int add_ranks(json_t *change, const json_t *later)
{
    struct rangeset ranks = {0};
    bool ok = rangeset_add_text(&ranks, json_string_at(change, "ranks")) &&
              rangeset_add_text(&ranks, json_string_at(later, "ranks"));
    int status = ok ? json_object_set_new(change, "ranks", json_from_rangeset(&ranks)) : -1;
    rangeset_clear(&ranks);
    return status;
}

int changes_merge(json_t *changes, const json_t *later)
{
    const char *id;
    json_t *change;
    json_object_foreach((json_t *)later, id, change) {
        json_t *known = json_object_get(changes, id);
        if ((known ? add_ranks(known, change) : json_object_set(changes, id, change)) != 0)
            return -1;
    }
    return 0;
}

static int by_time(const void *a, const void *b)
{
    return array_order_doubles(&(double){json_number_at(*(json_t *const *)a, "seconds")},
                               &(double){json_number_at(*(json_t *const *)b, "seconds")});
}

json_t *changes_section(const json_t *changes)
{
    json_t **sorted = calloc(json_object_size(changes) + 1, sizeof(json_t *)), *change;
    if (!sorted)
        return NULL;
    size_t count = 0;
    const char *id;
    json_object_foreach((json_t *)changes, id, change)
        sorted[count++] = change;
    qsort(sorted, count, sizeof(json_t *), by_time);
    json_t *section = json_array();
    for (size_t i = 0; i < count; i++)
        json_push(&section, json_incref(sorted[i]));
    free(sorted);
    return section;
}
