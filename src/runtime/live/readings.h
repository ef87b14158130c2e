/* Readings in the short form of a snapshot: {"values": {KEY: VALUE}, "errors": {KEY: REASON}}. */
#ifndef PVARIUM_RUNTIME_LIVE_READINGS_H
#define PVARIUM_RUNTIME_LIVE_READINGS_H

#include "mpit/client/reading.h"

static inline json_t *readings_create(void)
{
    return json_pack("{s:{}, s:{}}", "values", "errors");
}

/* Returns whether that was news. What has been withdrawn keeps the reading that it had. */
static inline bool readings_store(json_t *readings, const char *key, const json_t *reading)
{
    json_t *value = json_object_get(reading, "value");
    json_t *news = value ? value : json_object_get(reading, "error");
    json_t *section = json_object_get(readings, value ? "values" : "errors");
    if (!news || reading_is_gone(reading) || json_equal(json_object_get(section, key), news))
        return false;
    json_object_del(json_object_get(readings, value ? "errors" : "values"), key);
    return json_object_set(section, key, news) == 0;
}

#endif
