#include "profile/dump/connections.h"

#include "common/array.h"
#include "profile/connmap/majority.h"
#include "profile/dump/json_values.h"

#include <limits.h>
#include <stdlib.h>

struct reader {
    struct connmap *map;
    struct rangeset *listed; /* by host: the targets that do not take the majority's method */
    char place[48];          /* of the object at hand, such as ".hosts[3]" */
    struct text *error;
};

PRINTF_LIKE(3) static bool refuse(struct reader *reader, const char *key, const char *format, ...)
{
    text_append(reader->error, "connections%s%s%s ", reader->place, *key ? "." : "", key);
    va_list arguments;
    va_start(arguments, format);
    text_append_va(reader->error, format, arguments);
    va_end(arguments);
    return false;
}

/* `otherwise` is NULL if the key must be there. */
static bool read_text(struct reader *reader, const json_t *object, const char *key,
                      const char *otherwise, char **text)
{
    const json_t *value = json_object_get(object, key);
    const char *string = value ? json_string_value(value) : otherwise;
    if (!string || (!otherwise && !*string))
        return refuse(reader, key, "must be a string%s", otherwise ? "" : " that is not empty");
    *text = strdup(string);
    if (*text)
        text_disarm(*text);
    return *text != NULL;
}

/* A missing key is the empty set, and a plain number does for a single member. */
static bool read_ranges(struct reader *reader, const json_t *object, const char *key,
                        struct rangeset *set)
{
    const json_t *value = json_object_get(object, key);
    double number = json_is_number(value) ? json_number_value(value) : -1;
    if (number >= 0 && number < INT_MAX && number == (int)number)
        return rangeset_add(set, (int)number, (int)number);
    return !value || (json_is_string(value) && rangeset_add_text(set, json_string_value(value))) ||
           refuse(reader, key, "must be numbers and ranges, such as \"0-3,8\"");
}

static bool read_host_ranges(struct reader *reader, const json_t *link, const char *key,
                             struct rangeset *hosts)
{
    int last_host = reader->map->host_count - 1;
    return read_ranges(reader, link, key, hosts) &&
           (rangeset_last(hosts) <= last_host ||
            refuse(reader, key, "names host %d, but the last host is %d", rangeset_last(hosts),
                   last_host));
}

static const struct method *read_method(struct reader *reader, const json_t *object)
{
    static const char *const labels[] = {"kind", "evidence"};
    for (int i = 0; i < ARRAY_LENGTH(labels); i++) {
        const json_t *label = json_object_get(object, labels[i]);
        if (label && !json_is_string(label)) {
            refuse(reader, labels[i], "must be a string");
            return NULL;
        }
    }
    char *name = NULL;
    if (!read_text(reader, object, "method", NULL, &name))
        return NULL;
    const struct method *method = method_intern(
        &reader->map->methods, (struct method){.name = name,
                                               .kind = json_string_at(object, "kind"),
                                               .evidence = json_string_at(object, "evidence")});
    free(name);
    return method;
}

static bool read_majority(struct reader *reader, const json_t *connections, const char *key,
                          const struct method **method)
{
    snprintf(reader->place, sizeof reader->place, ".%s", key);
    *method = read_method(reader, json_object_get(connections, key));
    return *method != NULL;
}

static bool read_host(struct reader *reader, const json_t *host, size_t index)
{
    struct connmap_row *row = &reader->map->rows[index];
    return read_text(reader, host, "name", "unknown", &row->name) &&
           read_ranges(reader, host, "ranks", &row->ranks);
}

static bool read_pairs(struct reader *reader, const json_t *link, int *from, struct rangeset *to)
{
    struct rangeset senders = {0};
    bool ok = read_host_ranges(reader, link, "from", &senders) &&
              (rangeset_size(&senders) == 1 || refuse(reader, "from", "must name one host"));
    *from = rangeset_last(&senders);
    rangeset_clear(&senders);
    if (!ok)
        return false;
    if (!json_object_get(link, "to"))
        return refuse(reader, "to", "is missing");
    return read_host_ranges(reader, link, "to", to);
}

static bool read_unused(struct reader *reader, const json_t *item, size_t index)
{
    (void)index;
    int from = 0;
    struct rangeset to = {0};
    bool ok = read_pairs(reader, item, &from, &to) && rangeset_add_all(&reader->listed[from], &to);
    rangeset_clear(&to);
    return ok;
}

static bool read_exception(struct reader *reader, const json_t *item, size_t index)
{
    (void)index;
    int from = 0;
    struct rangeset to = {0}, mixed = {0};
    struct connmap_link *link = NULL;
    if (read_pairs(reader, item, &from, &to) && read_host_ranges(reader, item, "mixed", &mixed))
        link = connmap_link(&reader->map->rows[from], read_method(reader, item));
    bool ok = link && read_ranges(reader, item, "odd_ranks", &link->odd_ranks) &&
              rangeset_add_all(&link->to, &to) &&
              rangeset_add_difference(&reader->listed[from], &to, &mixed);
    rangeset_clear(&to);
    rangeset_clear(&mixed);
    return ok;
}

/* A missing key is the empty list. */
static bool read_list(struct reader *reader, const json_t *connections, const char *key,
                      bool (*read_item)(struct reader *, const json_t *item, size_t index))
{
    const json_t *list = json_object_get(connections, key), *item;
    reader->place[0] = '\0';
    if (list && !json_is_array(list))
        return refuse(reader, key, "must be an array");
    size_t index;
    json_array_foreach(list, index, item) {
        snprintf(reader->place, sizeof reader->place, ".%s[%zu]", key, index);
        if (!(json_is_object(item) ? read_item(reader, item, index)
                                   : refuse(reader, "", "must be an object")))
            return false;
    }
    return true;
}

static bool connect_the_rest(struct connmap *map, int from, struct rangeset *listed)
{
    struct connmap_row *row = &map->rows[from];
    const struct method *within = rangeset_size(&row->ranks) == 1 ? &method_self : map->on_host;
    if (!rangeset_contains(listed, from) && !connmap_connect(row, within, from, from))
        return false;
    const struct rangeset all = RANGESET_BELOW(map->host_count);
    struct connmap_link *link = connmap_link(row, map->off_host);
    return link && rangeset_add(listed, from, from) &&
           rangeset_add_difference(&link->to, &all, listed);
}

/* An edit may have outvoted the stated majorities. But a dump without "methods" does not mark its
 * mixed pairs, so they cannot be counted again. */
static bool count_again(struct connmap *map, const json_t *connections)
{
    const struct method *on_host = map->on_host, *off_host = map->off_host;
    if (!majority_find(map))
        return false;
    if (json_object_get(connections, "methods"))
        return true;
    if (on_host != &method_unused && on_host != &method_self)
        map->on_host = on_host;
    if (off_host != &method_unused && map->host_count > 1)
        map->off_host = off_host;
    return true;
}

static bool read_all(struct reader *reader, const json_t *connections)
{
    struct connmap *map = reader->map;
    bool ok = read_text(reader, connections, "layer", "unknown", &map->layer) &&
              read_list(reader, connections, "hosts", read_host) &&
              read_majority(reader, connections, "on_host", &map->on_host) &&
              read_majority(reader, connections, "off_host", &map->off_host) &&
              read_list(reader, connections, "unused", read_unused) &&
              read_list(reader, connections, "exceptions", read_exception);
    for (int from = 0; ok && from < map->host_count; from++)
        ok = connect_the_rest(map, from, &reader->listed[from]);
    return ok && connmap_settle(map) && count_again(map, connections);
}

bool connections_read(const json_t *connections, struct connmap *map, struct text *error)
{
    size_t host_count = json_array_size(json_object_get(connections, "hosts"));
    struct reader reader = {
        .map = map, .listed = calloc(host_count + 1, sizeof *reader.listed), .error = error};
    bool ok = connmap_init(map, (int)host_count) && reader.listed;
    if (ok && host_count == 0)
        ok = refuse(&reader, "hosts", "lists no hosts, so there is no map");
    ok = ok && read_all(&reader, connections);
    if (!ok && error->length == 0)
        text_append(error, "out of memory");
    for (size_t host = 0; reader.listed && host < host_count; host++)
        rangeset_clear(&reader.listed[host]);
    free(reader.listed);
    return ok;
}

bool connections_use_tcp(const json_t *dump)
{
    const json_t *connections = json_object_get(dump, "connections");
    return strcmp(json_string_at(json_object_get(connections, "on_host"), "kind"), "tcp") == 0 ||
           strcmp(json_string_at(json_object_get(connections, "off_host"), "kind"), "tcp") == 0;
}
