#include "profile/distribution.h"

#include "common/bits.h"

#include <float.h>
#include <string.h>
#include <sys/param.h>

/* Its leading bits, in the order of the numbers. */
static uint64_t key_of(const struct distribution *distribution, double number)
{
    uint64_t bits = bits_of(number), sign = UINT64_C(1) << 63;
    return (number < 0 ? ~bits : bits | sign) >> distribution->ignored_bits;
}

static void join(struct bucket *bucket, const struct bucket *other, struct arena *arena)
{
    bool is_empty = bucket->holders.count == 0;
    bucket->min = is_empty ? other->min : MIN(bucket->min, other->min);
    bucket->max = is_empty ? other->max : MAX(bucket->max, other->max);
    holders_add(&bucket->holders, &other->holders, true, arena);
}

static void ignore_another_bit(struct distribution *distribution, struct arena *arena)
{
    distribution->ignored_bits++;
    struct bucket *buckets = distribution->buckets;
    int kept = 0;
    for (int i = 0; i < distribution->count; i++) {
        if (kept > 0 &&
            key_of(distribution, buckets[kept - 1].min) == key_of(distribution, buckets[i].min))
            join(&buckets[kept - 1], &buckets[i], arena);
        else
            buckets[kept++] = buckets[i];
    }
    distribution->count = kept;
}

/* A new one is empty. */
static struct bucket *bucket_for(struct distribution *distribution, double number)
{
    uint64_t key = key_of(distribution, number);
    struct bucket *bucket = distribution->buckets, *end = bucket + distribution->count;
    while (bucket < end && key_of(distribution, bucket->min) < key)
        bucket++;
    if (bucket < end && key_of(distribution, bucket->min) == key)
        return bucket;
    memmove(bucket + 1, bucket, (size_t)(end - bucket) * sizeof *bucket);
    distribution->count++;
    *bucket = (struct bucket){0};
    return bucket;
}

static void add_bucket(struct distribution *distribution, const struct bucket *added,
                       struct arena *arena)
{
    while (key_of(distribution, added->min) != key_of(distribution, added->max))
        ignore_another_bit(distribution, arena);
    join(bucket_for(distribution, added->min), added, arena);
    while (distribution->count > DISTRIBUTION_MOST_BUCKETS)
        ignore_another_bit(distribution, arena);
}

/* `direction` is -1 for the least, and 1 for the most. */
static void offer_extreme(struct bucket *extreme, const struct bucket *candidate, int direction,
                          struct arena *arena)
{
    if (direction * candidate->min > direction * extreme->min)
        extreme->holders = (struct holders){0};
    if (extreme->holders.count == 0 || candidate->min == extreme->min)
        join(extreme, candidate, arena);
}

void distribution_add(struct distribution *distribution, double number, struct range ranks,
                      struct arena *arena)
{
    number = MAX(MIN(number, DBL_MAX), -DBL_MAX); /* an array's total may overflow */
    const struct bucket added = {number, number, holders_in(&ranks)};
    offer_extreme(&distribution->least, &added, -1, arena);
    offer_extreme(&distribution->most, &added, 1, arena);
    add_bucket(distribution, &added, arena);
}

static void put_bucket(struct buffer *buffer, const struct bucket *bucket)
{
    buffer_put_double(buffer, bucket->min);
    buffer_put_double(buffer, bucket->max);
    holders_put(buffer, &bucket->holders);
}

static struct bucket take_bucket(struct cursor *cursor, struct arena *arena)
{
    double min = cursor_double(cursor), max = cursor_double(cursor);
    return (struct bucket){min, max, holders_take(cursor, arena)};
}

void distribution_put(struct buffer *buffer, const struct distribution *distribution)
{
    buffer_put_int(buffer, distribution->count);
    if (distribution->count == 0)
        return;
    put_bucket(buffer, &distribution->least);
    put_bucket(buffer, &distribution->most);
    for (int i = 0; i < distribution->count; i++)
        put_bucket(buffer, &distribution->buckets[i]);
}

void distribution_merge(struct distribution *distribution, struct cursor *others,
                        struct arena *arena)
{
    int count = cursor_count(others);
    if (count == 0)
        return;
    struct bucket least = take_bucket(others, arena), most = take_bucket(others, arena);
    offer_extreme(&distribution->least, &least, -1, arena);
    offer_extreme(&distribution->most, &most, 1, arena);
    for (int i = 0; i < count; i++) {
        struct bucket added = take_bucket(others, arena);
        add_bucket(distribution, &added, arena);
    }
}
