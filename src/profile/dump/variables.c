#include "profile/dump/variables.h"

#include "common/array.h"
#include "common/bits.h"
#include "profile/dump/json_values.h"

#include <sys/stat.h>

json_t *json_from_variable(const struct variable *variable)
{
    json_t *json = json_object();
    json_set_text(json, "name", variable->name);
    if (variable_is_cvar(variable)) {
        json_set_text(json, "scope", variable->scope);
    } else {
        json_set_text(json, "class", variable->var_class);
        json_set_text(json, "unit", variable->unit);
    }
    json_set_text(json, "type", variable->type);
    json_set_text(json, "bind", variable->bind);
    json_set_text(json, "provider", variable->provider);
    json_set_text(json, "description", variable->description);
    return json;
}

json_t *json_from_choices(const struct variable *variable)
{
    json_t *choices = variable->choices.size > 0 ? json_object() : NULL;
    for (struct cursor cursor = cursor_over(variable->choices); cursor_has_more(&cursor);) {
        json_t *name = json_from_bytes(cursor_string(&cursor));
        json_object_set_new(choices, json_string_value(name), json_integer(cursor_int(&cursor)));
        json_decref(name);
    }
    return choices;
}

static json_t *next_element(struct reading *reading, bool is_cvar)
{
    uint64_t bits = reading_next_bits(reading);
    if (reading->form == FORM_BOOLEAN)
        return json_boolean(bits);
    if (reading->form == FORM_DOUBLE)
        return json_from_double(double_of(bits));
    return reading->form == FORM_SIGNED ? json_integer((json_int_t)bits)
                                        : json_from_unsigned(bits, is_cvar);
}

json_t *json_from_reading(struct reading reading, bool is_cvar)
{
    if (reading.form < FORM_BOOLEAN)
        return reading.form == FORM_ABSENT ? json_null() : json_from_bytes(reading.text);
    if (reading.count == 1)
        return next_element(&reading, is_cvar);
    json_t *array = json_array();
    for (int i = 0; i < reading.count; i++)
        json_array_append_new(array, next_element(&reading, is_cvar));
    return array;
}

/* Takes `object` over. */
static json_t *with_holders(json_t *object, const struct holders *holders, bool has_count)
{
    json_object_set_new(object, "ranks", json_from_rangeset(&holders->ranks));
    if (has_count)
        json_object_set_new(object, "count", json_integer(holders->count));
    return object;
}

static json_t *json_from_extreme(const struct bucket *extreme)
{
    return with_holders(json_pack("{s:o}", "value", json_from_amount(extreme->min)),
                        &extreme->holders, true);
}

void json_add_distribution(json_t *object, const struct distribution *distribution)
{
    if (distribution->count == 0)
        return;
    json_t *buckets = json_array();
    ARRAY_FOR_EACH(bucket, distribution->buckets, distribution->count)
        json_array_append_new(
            buckets, with_holders(json_pack("{s:o, s:o}", "min", json_from_amount(bucket->min),
                                            "max", json_from_amount(bucket->max)),
                                  &bucket->holders, true));
    json_object_set_new(object, "least", json_from_extreme(&distribution->least));
    json_object_set_new(object, "most", json_from_extreme(&distribution->most));
    json_object_set_new(object, "distribution", buckets);
}

static json_t *json_from_figure(const struct reduction *reduction, size_t offset)
{
    const struct number *number = (const struct number *)((const char *)reduction + offset);
    if (!reduction->has_any)
        return json_null();
    return number->is_integer ? json_integer(number->integer) : json_from_double(number->real);
}

/* `offset` is that of one figure in a reduction. */
static json_t *json_from_statistic(const struct statistics *statistics, size_t offset)
{
    json_t *json =
        statistics->length > 0 ? json_array() : json_from_figure(&statistics->scalar, offset);
    for (int i = 0; i < statistics->length; i++)
        json_array_append_new(json, json_from_figure(&statistics->elements[i], offset));
    return json;
}

static json_t *json_from_values(const struct aggregate *total)
{
    json_t *list = json_array();
    ARRAY_FOR_EACH(group, total->values.items, total->values.count) {
        json_t *item = with_holders(json_object(), &group->holders, total->is_bounded);
        json_object_set_new(item, "value",
                            json_from_reading(reading_of(group->reading), total->is_cvar));
        json_array_append_new(list, item);
    }
    return list;
}

static json_t *list_by_rank(const struct merged_variable *merged, int size)
{
    json_t *per_rank = json_array();
    for (int rank = 0; rank < size; rank++)
        json_array_append_new(per_rank, json_null());
    ARRAY_FOR_EACH(run, merged->runs, merged->run_count) {
        struct reading reading = reading_of(run->reading);
        json_t *value =
            reading.form == FORM_ERROR ? json_null() : json_from_reading(reading, false);
        for (int rank = run->ranks.first; rank <= run->ranks.last; rank++)
            json_array_set(per_rank, (size_t)rank, value);
        json_decref(value);
    }
    return per_rank;
}

static json_t *json_from_pvar(const struct merged_variable *merged, const struct aggregate *total,
                              int size)
{
    json_t *pvar = json_from_variable(&merged->variable);
    json_object_set_new(pvar, "sum",
                        json_from_statistic(&total->statistics, offsetof(struct reduction, sum)));
    json_object_set_new(pvar, "min",
                        json_from_statistic(&total->statistics, offsetof(struct reduction, min)));
    json_object_set_new(pvar, "max",
                        json_from_statistic(&total->statistics, offsetof(struct reduction, max)));
    json_add_distribution(pvar, &total->distribution);
    if (total->values.count > 0)
        json_object_set_new(pvar, "values", json_from_values(total));
    if (!total->is_bounded)
        json_object_set_new(pvar, "per_rank", list_by_rank(merged, size));
    return pvar;
}

static json_t *json_from_cvar(const struct merged_variable *merged, const struct aggregate *total)
{
    json_t *cvar = json_from_variable(&merged->variable);
    json_object_set_new(cvar, "value",
                        json_from_reading(reading_of(total->values.items->reading), true));
    if (total->values.count > 1)
        json_object_set_new(cvar, "differs", json_from_values(total));
    return cvar;
}

static void add_failures(json_t *unreadable, const struct variable *variable,
                         const struct aggregate *total)
{
    ARRAY_FOR_EACH(group, total->failures.items, total->failures.count) {
        json_t *item = json_pack("{s:s}", "kind", total->is_cvar ? "cvar" : "pvar");
        json_set_text(item, "name", variable->name);
        if (!total->is_cvar)
            json_set_text(item, "class", variable->var_class);
        json_set_text(with_holders(item, &group->holders, total->is_bounded), "reason",
                      reading_of(group->reading).text);
        json_array_append_new(unreadable, item);
    }
}

void json_add_variables(json_t *dump, const struct profile *profile)
{
    json_t *pvars = json_array(), *cvars = json_array(), *unreadable = json_array();
    struct arena arena = {0};
    ARRAY_FOR_EACH(merged, profile->variables, profile->variable_count) {
        if (!merged->is_used && !profile->keeps_zeros)
            continue;
        struct aggregate total;
        merged_variable_sum_up(merged, profile->job.ranks, profile->is_condensed, &total, &arena);
        if (total.has_value && total.is_cvar)
            json_array_append_new(cvars, json_from_cvar(merged, &total));
        else if (total.has_value)
            json_array_append_new(pvars, json_from_pvar(merged, &total, profile->job.ranks));
        add_failures(unreadable, &merged->variable, &total);
    }
    arena_clear(&arena);
    json_object_set_new(dump, "pvars", pvars);
    json_object_set_new(dump, "cvars", cvars);
    json_object_set_new(dump, "unreadable", unreadable);
}
