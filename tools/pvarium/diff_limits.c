#include "pvarium/diff_limits.h"

#include "common/cvar_names.h"
#include "common/nearest.h"
#include "common/value.h"
#include "profile/dump/json_values.h"
#include "pvarium/command.h"
#include "views/report/diff.h"

#include <fnmatch.h>
#include <math.h>

struct diff_limit diff_limit_parse(const char *text)
{
    struct diff_limit limit = {.pattern = memory_require(strdup(text + strspn(text, " \t")))};
    char *number = strchr(limit.pattern, '=');
    if (number) {
        *number++ = '\0';
        limit.pattern[strcspn(limit.pattern, " \t")] = '\0';
        char *sign = strrchr(number, '%');
        if (sign && value_is_blank(sign + 1))
            *sign = '\0';
    }
    if (!number || !*limit.pattern || !value_parse_double(number, &limit.percent) ||
        !isfinite(limit.percent) || limit.percent < 0)
        command_fail(EXIT_USAGE,
                     "--fail-above takes a name and a percentage from 0 on, such as "
                     "mpi_time=12.5, not '%.200s'",
                     text);
    return limit;
}

static json_t *verdict_on(const json_t *pvar, double percent)
{
    double before = json_number_at(pvar, "before"), after = json_number_at(pvar, "after");
    json_t *verdict = json_deep_copy(pvar);
    json_object_set_new(verdict, "limit", json_real(percent));
    json_object_set_new(verdict, "exceeded",
                        json_boolean(100 * (after - before) > percent * fabs(before)));
    return verdict;
}

/* A job that stopped early or counted less would pass any limit. */
static void require_comparable(const struct dump *before, const struct dump *after)
{
    if (!dump_is_complete(before) || !dump_is_complete(after))
        command_fail(EXIT_USAGE, "no limit can be judged: the %s dump's job is incomplete",
                     dump_is_complete(after) ? "first" : "second");
    const json_t *earlier = json_object_get(dump_cvar(before, TRAFFIC_CVAR), "value");
    const json_t *later = json_object_get(dump_cvar(after, TRAFFIC_CVAR), "value");
    if (json_is_false(earlier) != json_is_false(later))
        command_fail(EXIT_USAGE,
                     "no limit can be judged: PVARIUM_TRAFFIC was off in the %s job only",
                     json_is_false(earlier) ? "first" : "second");
}

static void judge(struct diff_limit limit, const json_t *pvars, json_t *verdicts)
{
    struct nearest nearest = {.typed = limit.pattern};
    size_t index, earlier = json_array_size(verdicts);
    const json_t *pvar;
    json_array_foreach(pvars, index, pvar) {
        const char *name = json_string_at(pvar, "name");
        nearest_offer(&nearest, name);
        if (json_object_get(pvar, "index") || fnmatch(limit.pattern, name, FNM_CASEFOLD) != 0)
            continue;
        bool lacks_before = json_is_null(json_object_get(pvar, "before"));
        if (lacks_before || json_is_null(json_object_get(pvar, "after")))
            command_fail(EXIT_USAGE, "the %s dump has no number for %.200s",
                         lacks_before ? "first" : "second", name);
        json_array_append_new(verdicts, verdict_on(pvar, limit.percent));
    }
    if (json_array_size(verdicts) == earlier)
        command_fail(EXIT_USAGE,
                     "'%.200s' names no whole pvar that is compared%s Those of "
                     "functions that neither job called need pvarium run --all",
                     limit.pattern, nearest_suggest(&nearest).text);
}

static json_t *wall_time_of(const struct dump *dump)
{
    json_t *seconds = json_object_get(dump->job, "wall_seconds");
    return seconds ? json_incref(seconds) : json_null();
}

json_t *diff_limits_judge(const struct diff_limit *limits, int count, const struct dump *before,
                          const struct dump *after)
{
    if (count == 0)
        return json_array();
    require_comparable(before, after);
    json_t *pvars = diff_compare_pvars(before, after), *verdicts = json_array();
    json_array_append_new(pvars,
                          json_pack("{s:s,s:s,s:s,s:o,s:o,s:o}", "name", DIFF_WALL_TIME, "class",
                                    "timer", "unit", "seconds", "before", wall_time_of(before),
                                    "after", wall_time_of(after), "percent",
                                    diff_percent(json_number_at(before->job, "wall_seconds"),
                                                 json_number_at(after->job, "wall_seconds"))));
    for (int i = 0; i < count; i++)
        judge(limits[i], pvars, verdicts);
    json_decref(pvars);
    return verdicts;
}

bool diff_limits_tell(const json_t *verdicts)
{
    bool has_failed = false;
    size_t index;
    const json_t *verdict;
    json_array_foreach(verdicts, index, verdict) {
        if (!json_is_true_at(verdict, "exceeded"))
            continue;
        has_failed = true;
        char rise[32] = "";
        if (json_is_number(json_object_get(verdict, "percent")))
            snprintf(rise, sizeof rise, ", by %.4g%%", json_number_at(verdict, "percent"));
        log_message("%.200s rose from %.12g to %.12g %.40s%s, and the limit is %g%%",
                    json_string_at(verdict, "name"), json_number_at(verdict, "before"),
                    json_number_at(verdict, "after"), json_string_at(verdict, "unit"), rise,
                    json_number_at(verdict, "limit"));
    }
    return has_failed;
}
