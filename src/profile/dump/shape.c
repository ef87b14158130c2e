#include "profile/dump/shape.h"

#include "common/rangeset.h"
#include "common/schema.h"
#include "mpit/registry/labels.h"
#include "profile/dump/efficiency_key.h"
#include "profile/dump/frames.h"
#include "profile/dump/json_values.h"
#include "profile/dump/member.h"
#include "profile/dump/module_view.h"

static const char *const type_names[] = {
    [TEXT] = "a string",
    [TEXTS] = "an array of strings",
    [TRUTH] = "true or false",
    [NUMBER] = "a number",
    [AMOUNT] = "a number that is not negative",
    [AMOUNTS] = "an array of numbers that are not negative",
    [JOB_SIZE] = "a whole number",
    [RANK] = "a whole number",
    [RANK_OR_NULL] = "a whole number or null",
    [RANKS] = "numbers and ranges, such as \"0-3,8\"",
    [PEER] = "a rank, a string or null",
    [VALUE] = "a number, a string, true, false, null or an array of these",
    [VALUES_BY_RANK] = "an array",
    [NUMBERS_BY_RANK] = "an array",
    [STATISTIC] = "a number, null or an array of these",
    [OBJECT] = "an object",
    [OBJECTS] = "an array",
};

#define VARIABLE                                                                                   \
    MUST("name", TEXT), MAY("type", TEXT), MAY("bind", TEXT), MAY("provider", TEXT),               \
        MAY("description", TEXT)

/* clang-format off */
static const struct member job[] = {
    MUST("ranks", JOB_SIZE), MAY("command", TEXTS), MAY("mpi", TEXT), MAY("pvarium", TEXT),
    MAY("started", TEXT), MAY("wall_seconds", AMOUNT), MAY("rank_seconds", AMOUNT),
    MAY("id", TEXT), MAY("user", TEXT), MAY("account", TEXT), MAY("run", TEXT), MAY("ended", TEXT),
    MAY("ended_by", AMOUNT), MAY("signal", AMOUNT), MAY("exit_status", AMOUNT),
    MAY("missing_ranks", RANKS), MAY("cores_per_rank", AMOUNT),
    MAY("spawned", TRUTH), MAY("complete", TRUTH), {0}};
static const struct member difference[] = {
    MUST("ranks", RANKS), MAY("count", AMOUNT), MUST("value", VALUE), {0}};
static const struct member extreme[] = {
    MUST("value", NUMBER), MUST("ranks", RANKS), MUST("count", AMOUNT), {0}};
static const struct member bucket[] = {
    MUST("min", NUMBER), MUST("max", NUMBER), MUST("ranks", RANKS), MUST("count", AMOUNT), {0}};
#define DISTRIBUTION {"least", OBJECT, false, extreme}, {"most", OBJECT, false, extreme}, \
    {"distribution", OBJECTS, false, bucket}
static const struct member distribution[] = {DISTRIBUTION, {0}};
static const struct member condensed[] = {
    MAY("values", TRUTH), MAY("traffic", TRUTH), {"busy_seconds", OBJECT, false, distribution},
    {0}};
static const struct member pvar[] = {
    VARIABLE, MAY("class", TEXT), MAY("unit", TEXT), MAY("sum", STATISTIC), MAY("min", STATISTIC),
    MAY("max", STATISTIC), MAY("per_rank", VALUES_BY_RANK), DISTRIBUTION,
    {"values", OBJECTS, false, difference}, {0}};
static const struct member cvar[] = {
    VARIABLE, MAY("scope", TEXT), MUST("value", VALUE), {"differs", OBJECTS, false, difference},
    {0}};
static const struct member unreadable[] = {
    MAY("kind", TEXT), MAY("name", TEXT), MAY("class", TEXT), MAY("ranks", RANKS),
    MAY("count", AMOUNT), MAY("reason", TEXT), {0}};
static const struct member change[] = {
    MUST("name", TEXT), MUST("value", VALUE), MAY("previous", VALUE), MAY("time", TEXT),
    MAY("seconds", AMOUNT), MAY("ranks", RANKS), {0}};
static const struct member call[] = {
    MUST("rank", RANK), MUST("function", TEXT), MAY("peer", PEER), MAY("seconds", AMOUNT),
    SITE_MEMBERS, MAY("regions", TEXTS), MAY("host", TEXT), MAY("process_id", AMOUNT),
    MAY("other_threads", AMOUNT), MAY("silent", TRUTH), MAY("polling", TRUTH),
    MAY("request", TEXT), MAY("members", TEXT), MAY("tag", PEER), {0}};
static const struct member snapshot[] = {
    MAY("job", TEXT), MAY("state", TEXT), MAY("time", TEXT), MAY("seen", RANKS),
    MAY("largest_message", AMOUNT),
    MAY("traffic_complete", TRUTH), {"calls", OBJECTS, false, call}, {0}};

/* The job comes first, since ranks are held against its size. */
static const struct member dump_members[] = {
    {"job", OBJECT, true, job},
    {"efficiency", OBJECT, false, efficiency_members},
    {"pvars", OBJECTS, true, pvar},
    {"cvars", OBJECTS, true, cvar},
    {"unreadable", OBJECTS, false, unreadable},
    {"condensed", OBJECT, false, condensed},
    {"changes", OBJECTS, false, change},
    {"snapshot", OBJECT, false, snapshot},
    MAY("connections", OBJECT),
    {0}};
/* clang-format on */

struct checker {
    bool is_whole;
    int ranks;
    struct text *error;
};

/* A key, or else an index. */
struct place {
    const struct place *parent;
    const char *key;
    size_t index;
};

static void print_place(const struct place *place, struct text *text)
{
    if (place->parent)
        print_place(place->parent, text);
    if (place->key)
        text_append(text, "%s%s", place->parent ? "." : "", place->key);
    else
        text_append(text, "[%zu]", place->index);
}

PRINTF_LIKE(3)
static bool refuse(const struct checker *checker, const struct place *place, const char *format,
                   ...)
{
    print_place(place, checker->error);
    va_list arguments;
    va_start(arguments, format);
    text_append_va(checker->error, format, arguments);
    va_end(arguments);
    return false;
}

/* A formatter may write 4 as 4.0. */
static bool is_natural(const json_t *value)
{
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 &&
           (number >= 0x1p53 || number == (double)(long long)number);
}

static bool is_amount(const json_t *value)
{
    return json_is_number(value) && json_number_value(value) >= 0;
}

static bool is_scalar(const json_t *value)
{
    return !json_is_array(value) && !json_is_object(value);
}

static bool is_text(const json_t *value)
{
    return json_is_string(value);
}

static bool is_number_or_null(const json_t *value)
{
    return json_is_number(value) || json_is_null(value);
}

static bool is_array_of(const json_t *value, bool (*is_element)(const json_t *))
{
    size_t index;
    const json_t *element;
    json_array_foreach(value, index, element)
        if (!is_element(element))
            return false;
    return json_is_array(value);
}

static bool is_ranks(const json_t *value)
{
    struct rangeset ranks = {0};
    bool is_legal = json_is_string(value) && rangeset_add_text(&ranks, json_string_value(value));
    rangeset_clear(&ranks);
    return is_legal;
}

static bool has_type(const json_t *value, enum type type)
{
    switch (type) {
    case TEXT:
        return is_text(value);
    case TEXTS:
        return is_array_of(value, is_text);
    case TRUTH:
        return json_is_boolean(value);
    case NUMBER:
        return json_is_number(value);
    case AMOUNT:
        return is_amount(value);
    case AMOUNTS:
        return is_array_of(value, is_amount);
    case JOB_SIZE:
    case RANK:
        return is_natural(value);
    case RANK_OR_NULL:
        return is_natural(value) || json_is_null(value);
    case RANKS:
        return is_ranks(value);
    case PEER:
        return is_natural(value) || is_text(value) || json_is_null(value);
    case VALUE:
        return is_scalar(value) || is_array_of(value, is_scalar);
    case STATISTIC:
        return is_number_or_null(value) || is_array_of(value, is_number_or_null);
    case OBJECT:
        return json_is_object(value);
    default:
        return json_is_array(value);
    }
}

/* A library's pvar may have another type on some ranks. */
static bool is_own_number(const json_t *variable)
{
    return provider_is_own(json_string_at(variable, "provider")) &&
           json_has_number(json_object_get(variable, "sum"));
}

static bool check_against_job(struct checker *checker, const struct place *place,
                              const json_t *value, enum type type)
{
    double number = json_number_value(value);
    if (type == JOB_SIZE && (number < 1 || number > DUMP_MOST_RANKS))
        return refuse(checker, place, " is %.15g, but a dump may have 1 to %d ranks", number,
                      DUMP_MOST_RANKS);
    if (type == JOB_SIZE)
        checker->ranks = (int)number;
    if ((type == RANK || type == RANK_OR_NULL) && number >= checker->ranks)
        return refuse(checker, place, " is %.15g, but the last rank is %d", number,
                      checker->ranks - 1);
    if ((type == VALUES_BY_RANK || type == NUMBERS_BY_RANK) &&
        json_array_size(value) != (size_t)checker->ranks)
        return refuse(checker, place, " has %zu value%s, but job.ranks is %d",
                      json_array_size(value), text_plural(json_array_size(value)), checker->ranks);
    return true;
}

static bool check_value(struct checker *checker, const struct place *place, const json_t *value,
                        enum type type, const struct member *members);

static bool check_members(struct checker *checker, const struct place *parent, const json_t *object,
                          const struct member *members)
{
    for (const struct member *member = members; member && member->key; member++) {
        const json_t *value = json_object_get(object, member->key);
        struct place place = {.parent = parent, .key = member->key};
        if (!value && member->is_required && checker->is_whole)
            return refuse(checker, &place, " is missing");
        enum type type = member->type == VALUES_BY_RANK && is_own_number(object) ? NUMBERS_BY_RANK
                                                                                 : member->type;
        if (value && !check_value(checker, &place, value, type, member->members))
            return false;
    }
    return true;
}

static bool check_value(struct checker *checker, const struct place *place, const json_t *value,
                        enum type type, const struct member *members)
{
    if (!has_type(value, type))
        return refuse(checker, place, " must be %s", type_names[type]);
    if (checker->is_whole && !check_against_job(checker, place, value, type))
        return false;
    if (type == OBJECT)
        return check_members(checker, place, value, members);
    if (type != OBJECTS && type != VALUES_BY_RANK && type != NUMBERS_BY_RANK)
        return true;
    enum type of_element = type == OBJECTS ? OBJECT : type == VALUES_BY_RANK ? VALUE : STATISTIC;
    struct place at = {.parent = place};
    const json_t *element;
    json_array_foreach(value, at.index, element)
        if (!check_value(checker, &at, element, of_element, members))
            return false;
    return true;
}

bool shape_check(const json_t *dump, bool is_whole, struct text *error)
{
    struct checker checker = {.is_whole = is_whole, .error = error};
    bool is_sound = check_members(&checker, NULL, dump, dump_members);
    for (const struct module_view *const *module = module_views; is_sound && *module; module++)
        is_sound = check_members(&checker, NULL, dump, (*module)->shape);
    return is_sound;
}
