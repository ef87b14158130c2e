#include "profile/document/distribution.h"

#include "common/array.h"
#include "common/json_values.h"

#include <float.h>
#include <stdint.h>
#include <sys/param.h>

/* Its leading bits, in the order of the numbers. */
static uint64_t key_of(const struct distribution *distribution, double number)
{
    uint64_t bits, sign = UINT64_C(1) << 63;
    memcpy(&bits, &number, sizeof bits);
    return (number < 0 ? ~bits : bits | sign) >> distribution->ignored_bits;
}

static bool join(struct bucket *bucket, const struct bucket *other)
{
    bool is_empty = bucket->holders.count == 0;
    bucket->min = is_empty ? other->min : MIN(bucket->min, other->min);
    bucket->max = is_empty ? other->max : MAX(bucket->max, other->max);
    bool ok = holders_add(&bucket->holders, &other->holders);
    holders_cut(&bucket->holders);
    return ok;
}

static bool ignore_another_bit(struct distribution *distribution)
{
    distribution->ignored_bits++;
    struct bucket *buckets = distribution->buckets;
    bool ok = true;
    int kept = 0;
    for (int i = 0; i < distribution->count; i++) {
        if (kept > 0 &&
            key_of(distribution, buckets[kept - 1].min) == key_of(distribution, buckets[i].min)) {
            ok &= join(&buckets[kept - 1], &buckets[i]);
            holders_clear(&buckets[i].holders);
        } else {
            buckets[kept++] = buckets[i];
        }
    }
    distribution->count = kept;
    return ok;
}

/* A new one is empty. NULL when out of memory. */
static struct bucket *bucket_for(struct distribution *distribution, double number)
{
    uint64_t key = key_of(distribution, number);
    int place = 0, count = distribution->count;
    while (place < count && key_of(distribution, distribution->buckets[place].min) < key)
        place++;
    if (place < count && key_of(distribution, distribution->buckets[place].min) == key)
        return &distribution->buckets[place];
    struct bucket *grown = array_grow(distribution->buckets, count, sizeof *grown);
    if (!grown)
        return NULL;
    distribution->buckets = grown;
    distribution->count++;
    memmove(&grown[place + 1], &grown[place], (size_t)(count - place) * sizeof *grown);
    grown[place] = (struct bucket){0};
    return &grown[place];
}

static bool add_bucket(struct distribution *distribution, const struct bucket *added)
{
    bool ok = true;
    while (key_of(distribution, added->min) != key_of(distribution, added->max))
        ok &= ignore_another_bit(distribution);
    struct bucket *bucket = bucket_for(distribution, added->min);
    ok &= bucket && join(bucket, added);
    while (distribution->count > DISTRIBUTION_MOST_BUCKETS)
        ok &= ignore_another_bit(distribution);
    return ok;
}

/* `direction` is -1 for the least, and 1 for the most. */
static bool offer_extreme(struct bucket *extreme, const struct bucket *candidate, int direction)
{
    if (direction * candidate->min > direction * extreme->min)
        holders_clear(&extreme->holders);
    return (extreme->holders.count > 0 && candidate->min != extreme->min) ||
           join(extreme, candidate);
}

bool distribution_add(struct distribution *distribution, double number, struct range ranks)
{
    number = MAX(MIN(number, DBL_MAX), -DBL_MAX); /* an array's total may overflow */
    const struct bucket added = {number, number, holders_in(&ranks)};
    return offer_extreme(&distribution->least, &added, -1) &&
           offer_extreme(&distribution->most, &added, 1) && add_bucket(distribution, &added);
}

static bool add_extreme(struct bucket *extreme, const json_t *json, int direction)
{
    struct bucket added = {json_number_at(json, "value"), json_number_at(json, "value"), {{0}, 0}};
    bool ok =
        !json || (holders_read(json, &added.holders) && offer_extreme(extreme, &added, direction));
    holders_clear(&added.holders);
    return ok;
}

bool distribution_add_part(struct distribution *distribution, const json_t *part)
{
    bool ok = add_extreme(&distribution->least, json_object_get(part, "least"), -1) &&
              add_extreme(&distribution->most, json_object_get(part, "most"), 1);
    size_t index;
    const json_t *json;
    json_array_foreach(json_object_get(part, "distribution"), index, json) {
        struct bucket added = {json_number_at(json, "min"), json_number_at(json, "max"), {{0}, 0}};
        ok = ok && holders_read(json, &added.holders) && add_bucket(distribution, &added);
        holders_clear(&added.holders);
    }
    return ok;
}

static json_t *extreme_to_json(const struct bucket *extreme)
{
    json_t *json = json_object();
    json_put(&json, "value", json_from_amount(extreme->min));
    holders_put(&json, &extreme->holders);
    return json;
}

void distribution_put(json_t **object, const struct distribution *distribution)
{
    if (distribution->count == 0)
        return;
    json_put(object, "least", extreme_to_json(&distribution->least));
    json_put(object, "most", extreme_to_json(&distribution->most));
    json_t *buckets = json_array();
    for (int i = 0; i < distribution->count; i++) {
        json_t *json = json_object();
        json_put(&json, "min", json_from_amount(distribution->buckets[i].min));
        json_put(&json, "max", json_from_amount(distribution->buckets[i].max));
        holders_put(&json, &distribution->buckets[i].holders);
        json_push(&buckets, json);
    }
    json_put(object, "distribution", buckets);
}

void distribution_clear(struct distribution *distribution)
{
    holders_clear(&distribution->least.holders);
    holders_clear(&distribution->most.holders);
    for (int i = 0; i < distribution->count; i++)
        holders_clear(&distribution->buckets[i].holders);
    free(distribution->buckets);
}
