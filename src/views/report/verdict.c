#include "views/report/verdict.h"

#include "profile/dump/json_values.h"
#include "views/report/row_cells.h"
#include "views/report/stakes.h"

/* With more lost than that, a job without findings was only too short to have any. */
static const double most_lost_if_healthy = 0.2;

struct words words_for_efficiency(struct efficiency efficiency)
{
    struct words words;
    text_append(&TEXT_IN(words.text),
                "parallel efficiency is %.0f%% (load balance %.0f%%, communication %.0f%%)",
                100 * efficiency.parallel, 100 * efficiency.load_balance,
                100 * efficiency.communication);
    return words;
}

static json_t *list_parts(const struct time_split *split)
{
    if (!split->has_waiting)
        return json_pack("{s:o, s:o}", "useful", json_from_double(split->useful), "mpi",
                         json_from_double(split->transfer));
    return json_pack("{s:o, s:o, s:o, s:o}", "useful", json_from_double(split->useful), "polling",
                     json_from_double(split->polling), "waiting", json_from_double(split->waiting),
                     "transfer", json_from_double(split->transfer));
}

static bool is_failure(const json_t *finding)
{
    return text_has_item("deadlock,incomplete,missing-ranks", json_string_at(finding, "id"));
}

static void add_stakes(const struct time_split *split, json_t *findings)
{
    size_t index;
    json_t *finding;
    json_array_foreach(findings, index, finding) {
        double seconds = json_number_at(finding, "seconds");
        if (json_object_get(finding, "caused_by"))
            json_object_set_new(
                finding, "stake",
                phrase("This is an effect of %s.", json_string_at(finding, "caused_by")));
        else if (seconds > 0 && !is_failure(finding))
            json_object_set_new(finding, "stake",
                                phrase("At stake (%s): about %s, %.0f%% of the job.",
                                       json_string_at(finding, "id"), human_seconds(seconds).text,
                                       100 * MIN(seconds / MAX(split->seconds, 1e-9), 1)));
    }
}

/* Returns whether the job is healthy. */
static bool judge(const struct dump *dump, const struct time_split *split, const json_t *findings,
                  struct text *text)
{
    const json_t *first = json_array_get(findings, 0);
    double seconds = json_number_at(first, "seconds");
    bool is_healthy = !dump->region && split->is_known && !(is_failure(first) && seconds > 0) &&
                      !stake_has_weight(seconds, split->seconds) &&
                      split->useful >= (1 - most_lost_if_healthy) * split->seconds;
    if (dump->region)
        text_append(text, "This is the region '%s' alone.", words_for_name(dump->region).text);
    else if (strcmp(json_string_at(first, "id"), "deadlock") == 0)
        text_append(text, "The job is in a deadlock.");
    else if (is_failure(first) && seconds > 0)
        text_append(text, "The job did not end well, so these figures are of a part of it.");
    else if (!split->is_known)
        text_append(text, "The dump has too few figures to judge the job's time.");
    else if (stake_has_weight(seconds, split->seconds))
        text_append(text, "The job could gain about %s of its %s by the first finding.",
                    human_seconds(seconds).text, human_seconds(split->seconds).text);
    else if (!is_healthy)
        text_append(text,
                    "The job's %s are too few, or their losses too scattered, to name a cause.",
                    human_seconds(split->seconds).text);
    else
        text_append(text,
                    first ? "The job is healthy: no finding costs much of its %s."
                          : "The job is healthy: little of its %s is lost to MPI.",
                    human_seconds(split->seconds).text);
    return is_healthy;
}

void verdict_add(const struct dump *dump, const struct time_split *split, json_t *digest)
{
    char line[PHRASE_SIZE];
    struct text text = TEXT_IN(line);
    json_t *findings = json_object_get(digest, "findings");
    json_object_set_new(digest, "healthy", json_boolean(judge(dump, split, findings, &text)));
    if (split->is_known) {
        text_append(&text, " Its %s%s.", words_for_efficiency(split->efficiency).text,
                    split->polling > split->seconds / 100 ? ", which takes polling for useful"
                                                          : "");
        json_object_set_new(digest, "time", list_parts(split));
    }
    json_object_set_new(digest, "verdict", phrase_from(&text));
    time_split_set_efficiency(split, digest);
    add_stakes(split, findings);
}
