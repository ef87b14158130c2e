/* The keys "communicators" and "communicators_complete" of a dump. */
#include "modules/communicators/merge.h"
#include "profile/dump/json_values.h"
#include "profile/dump/member.h"
#include "profile/dump/module_view.h"
#include "profile/profile.h"

#include <limits.h>

static json_t *describe(struct used_kind used)
{
    struct cursor kind = cursor_over(used.kind);
    json_t *json = json_object();
    json_set_text(json, "name", cursor_string(&kind));
    json_object_set_new(json, "size", json_integer(cursor_below(&kind, INT_MAX)));
    json_set_text(json, "form", cursor_string(&kind));
    json_set_text(json, "members", cursor_string(&kind));
    json_object_set_new(json, "outside", json_integer(cursor_below(&kind, INT_MAX)));
    json_object_set_new(json, "inter", json_boolean(cursor_number(&kind)));
    json_object_set_new(json, "count", json_from_unsigned(used.count, false));
    return json;
}

static void write_keys(struct profile *profile, json_t *dump)
{
    const struct communicators_part *part = profile_part(profile, &communicators_merge);
    json_t *list = json_array();
    for (int i = 0; part && i < part->count; i++)
        json_array_append_new(list, describe(part->kinds[i]));
    json_object_set_new(dump, "communicators", list);
    json_object_set_new(dump, "communicators_complete", json_boolean(part && !part->is_cut));
}

/* clang-format off */
static const struct member communicator[] = {
    MAY("name", TEXT), MAY("size", AMOUNT), MAY("form", TEXT), MAY("members", TEXT),
    MAY("outside", AMOUNT), MAY("inter", TRUTH), MAY("count", AMOUNT), {0}};
static const struct member shape[] = {
    {"communicators", OBJECTS, false, communicator}, MAY("communicators_complete", TRUTH), {0}};
/* clang-format on */

const struct module_view communicators_view = {.write = write_keys, .shape = shape};
