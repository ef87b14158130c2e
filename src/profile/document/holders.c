#include "profile/document/holders.h"

#include "common/json_values.h"

#include <sys/param.h>

enum {
    MOST_RANGES = 16
};

bool holders_add(struct holders *holders, const struct holders *others)
{
    holders->count += others->count;
    return rangeset_add_all(&holders->ranks, &others->ranks);
}

void holders_cut(struct holders *holders)
{
    holders->ranks.count = MIN(holders->ranks.count, MOST_RANGES);
}

void holders_clear(struct holders *holders)
{
    rangeset_clear(&holders->ranks);
    *holders = (struct holders){0};
}

void holders_put(json_t **object, const struct holders *holders)
{
    json_put(object, "ranks", json_from_rangeset(&holders->ranks));
    json_put(object, "count", json_integer(holders->count));
}

bool holders_read(const json_t *object, struct holders *holders)
{
    *holders = (struct holders){.count = (int)json_integer_at(object, "count")};
    return rangeset_add_text(&holders->ranks, json_string_at(object, "ranks"));
}
