/* A pvar's unit is its provider's own word. These are the ones that have a base unit. */
#ifndef PVARIUM_PROFILE_DUMP_UNITS_H
#define PVARIUM_PROFILE_DUMP_UNITS_H

#include <jansson.h>
#include <stdbool.h>

enum dimension {
    DIMENSION_NONE,
    DIMENSION_SECONDS,
    DIMENSION_BYTES,
    DIMENSION_RATIO
};

struct unit {
    enum dimension dimension;
    double times, over; /* apart, since 1e-9 is not exact */
};

/* One without a dimension leaves figures as they are. */
struct unit unit_named(const char *word);
struct unit unit_of(const json_t *pvar);

static inline double unit_to_base(struct unit unit, double figure)
{
    return figure * unit.times / unit.over;
}

/* "seconds", "bytes", "ratio" or "". */
const char *unit_base_name(struct unit unit);

/* Whether its values add up over time, and so over the ranks. */
bool unit_accumulates(const json_t *pvar);

#endif
