#include "views/report/stakes.h"

#include "common/array.h"
#include "profile/dump/json_values.h"
#include "profile/dump/values.h"

static const double least_share = 0.1, least_seconds = 0.05;

/* It has the seconds that are unexplained, and the costliest finding that has taken any. */
static json_t *account_of(const json_t *digest, enum lost_time kind)
{
    return json_array_get(json_object_get(json_object_get(digest, "stakes"), "accounts"), kind);
}

void stakes_begin(json_t *digest, const struct time_split *split)
{
    double waiting = MAX(split->lateness, split->imbalance),
           transfer = MAX(split->seconds - split->useful - waiting, 0);
    json_object_set_new(
        digest, "stakes",
        json_pack("{s:o, s:[{s:o}, {s:o}]}", "job", json_from_double(split->seconds), "accounts",
                  "seconds", json_from_double(waiting), "seconds", json_from_double(transfer)));
}

bool stake_has_weight(double seconds, double job_seconds)
{
    return seconds >= least_seconds && seconds >= least_share * job_seconds;
}

double stakes_unexplained(const json_t *digest, enum lost_time kind)
{
    return json_number_at(account_of(digest, kind), "seconds");
}

/* NULL if most of that time is unexplained. */
static json_t *cause_of(const json_t *digest, enum lost_time kind, double seconds)
{
    json_t *cause = json_object_get(account_of(digest, kind), "cause");
    double unexplained = stakes_unexplained(digest, kind);
    return unexplained < seconds / 2 && unexplained < json_number_at(cause, "seconds") ? cause
                                                                                       : NULL;
}

static double stake_of(const json_t *digest, enum lost_time kind, double seconds)
{
    const json_t *cause = cause_of(digest, kind, seconds);
    double most = cause ? json_number_at(cause, "seconds") : stakes_unexplained(digest, kind);
    return MIN(seconds, most);
}

bool stakes_would_weigh(const json_t *digest, enum lost_time kind, double seconds)
{
    return stake_has_weight(stake_of(digest, kind, seconds),
                            json_number_at(json_object_get(digest, "stakes"), "job"));
}

/* Returns what was not there to take. */
static double take(json_t *account, json_t *finding, double seconds)
{
    double there = json_number_at(account, "seconds"), taken = MIN(seconds, there);
    json_object_set_new(account, "seconds", json_from_double(there - taken));
    if (taken > 0 && json_number_at(finding, "seconds") >
                         json_number_at(json_object_get(account, "cause"), "seconds"))
        json_object_set(account, "cause", finding);
    return seconds - taken;
}

static void set_seconds(json_t *finding, double seconds)
{
    json_object_set_new(finding, "seconds", json_real(seconds > 0 ? MIN(seconds, 1e300) : 0));
}

void stakes_claim(json_t *digest, json_t *finding, enum lost_time kind, double seconds)
{
    seconds = MAX(seconds, 0);
    json_t *cause = cause_of(digest, kind, seconds);
    set_seconds(finding, stake_of(digest, kind, seconds));
    if (cause)
        json_object_set(finding, "caused_by", json_object_get(cause, "id"));
    else
        take(account_of(digest, kind), finding, seconds);
}

void stakes_set(json_t *digest, json_t *finding, struct stake stake)
{
    set_seconds(finding, stake.seconds);
    take(account_of(digest, LOST_IN_WAITING), finding,
         take(account_of(digest, LOST_IN_TRANSFER), finding, stake.explained));
}

static int costliest_first(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
    int order = array_order_doubles(&(double){json_number_at(b, "seconds")},
                                    &(double){json_number_at(a, "seconds")});
    return order ? order : (int)(json_integer_at(a, "found") - json_integer_at(b, "found"));
}

void stakes_end(json_t *digest)
{
    json_t *findings = json_object_get(digest, "findings"), *finding;
    size_t index;
    json_array_foreach(findings, index, finding)
        json_object_set_new(finding, "found", json_integer((json_int_t)index));
    values_sort(findings, costliest_first);
    json_array_foreach(findings, index, finding)
        json_object_del(finding, "found");
    json_object_del(digest, "stakes");
}
