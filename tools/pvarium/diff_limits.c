#include "pvarium/diff_limits.h"

#include "client/json_values.h"
#include "pvarium/command.h"
#include "report/diff.h"
#include "report/phrases.h"
#include "util/nearest.h"
#include "util/value.h"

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

static void judge(struct diff_limit limit, const json_t *pvars, json_t *verdicts)
{
    struct nearest nearest = {.typed = limit.pattern};
    size_t index, earlier = json_array_size(verdicts);
    const json_t *pvar;
    const char *lacking = NULL;
    json_array_foreach(pvars, index, pvar) {
        nearest_offer(&nearest, json_string_at(pvar, "name"));
        if (json_object_get(pvar, "index") ||
            fnmatch(limit.pattern, json_string_at(pvar, "name"), FNM_CASEFOLD) != 0)
            continue;
        if (json_is_null(json_object_get(pvar, "before")))
            lacking = "first";
        else if (json_is_null(json_object_get(pvar, "after")))
            lacking = "second";
        else
            json_array_append_new(verdicts, verdict_on(pvar, limit.percent));
    }
    if (json_array_size(verdicts) > earlier)
        return;
    if (lacking)
        command_fail(EXIT_USAGE, "the %s dump has no number for %.200s", lacking, limit.pattern);
    command_fail(EXIT_USAGE,
                 "neither dump has a pvar '%.200s' to compare: did you mean %s? Those of functions "
                 "that were not called need pvarium run --all",
                 limit.pattern, nearest.name);
}

json_t *diff_limits_judge(const struct diff_limit *limits, int count, const struct dump *before,
                          const struct dump *after)
{
    json_t *pvars = diff_compare_pvars(before, after), *verdicts = json_array();
    double earlier = json_number_at(before->job, "wall_seconds");
    double later = json_number_at(after->job, "wall_seconds");
    json_array_append_new(pvars,
                          json_pack("{s:s,s:s,s:s,s:f,s:f,s:o}", "name", DIFF_WALL_TIME, "class",
                                    "timer", "unit", "seconds", "before", earlier, "after", later,
                                    "percent", diff_percent(earlier, later)));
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
        if (!json_is_true(json_object_get(verdict, "exceeded")))
            continue;
        has_failed = true;
        double before = json_number_at(verdict, "before"), after = json_number_at(verdict, "after");
        log_message("%.200s rose from %s to %s%s%s, and the limit is %g%%",
                    json_string_at(verdict, "name"), words_for_figure(verdict, before).text,
                    words_for_figure(verdict, after).text, before == 0 ? "" : ", by ",
                    before == 0 ? "" : human_share(after - before, fabs(before)).text,
                    json_number_at(verdict, "limit"));
    }
    return has_failed;
}
