#include "profile/dump/units.h"

#include "common/array.h"
#include "profile/dump/json_values.h"

static const struct {
    const char *words;
    struct unit unit;
} units[] = {
    {"seconds,second,secs,sec,s", {DIMENSION_SECONDS, 1, 1}},
    {"milliseconds,msec,ms", {DIMENSION_SECONDS, 1, 1e3}},
    {"microseconds,usec,us,\xc2\xb5s", {DIMENSION_SECONDS, 1, 1e6}},
    {"nanoseconds,nsec,ns", {DIMENSION_SECONDS, 1, 1e9}},
    {"minutes", {DIMENSION_SECONDS, 60, 1}},
    {"hours", {DIMENSION_SECONDS, 3600, 1}},
    {"days", {DIMENSION_SECONDS, 86400, 1}},
    {"bytes,byte,B", {DIMENSION_BYTES, 1, 1}},
    {"bits", {DIMENSION_BYTES, 1, 8}},
    {"kibibytes,KiB", {DIMENSION_BYTES, 0x1p10, 1}},
    {"mebibytes,MiB", {DIMENSION_BYTES, 0x1p20, 1}},
    {"gibibytes,GiB", {DIMENSION_BYTES, 0x1p30, 1}},
    {"kilobytes,kB,KB", {DIMENSION_BYTES, 1e3, 1}},
    {"megabytes,MB", {DIMENSION_BYTES, 1e6, 1}},
    {"gigabytes,GB", {DIMENSION_BYTES, 1e9, 1}},
    {"ratio", {DIMENSION_RATIO, 1, 1}},
    {"percent,%", {DIMENSION_RATIO, 1, 100}},
};

struct unit unit_named(const char *word)
{
    for (int i = 0; i < ARRAY_LENGTH(units); i++)
        if (text_has_item(units[i].words, word))
            return units[i].unit;
    return (struct unit){DIMENSION_NONE, 1, 1};
}

struct unit unit_of(const json_t *pvar)
{
    /* MPI_T's percentages run from 0 to 1. */
    if (strcmp(json_string_at(pvar, "class"), "percentage") == 0)
        return (struct unit){DIMENSION_RATIO, 1, 1};
    return unit_named(json_string_at(pvar, "unit"));
}

const char *unit_base_name(struct unit unit)
{
    static const char *const names[] = {"", "seconds", "bytes", "ratio"};
    return names[unit.dimension];
}

bool unit_accumulates(const json_t *pvar)
{
    const char *var_class = json_string_at(pvar, "class");
    return text_has_item("counter,aggregate,timer", var_class);
}
