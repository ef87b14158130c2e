#include "runtime/live/pulse.h"

#include "common/json_values.h"
#include "common/value.h"
#include "profile/dump/units.h"

#include <stdlib.h>
#include <sys/param.h>

static const double shortest_interval = 0.5;

static json_t *describe_call(char *line, double age)
{
    const char *function = strsep(&line, "\t"), *peer = line ? strsep(&line, "\t") : "";
    int rank;
    return json_pack("{s:s, s:o, s:f}", "function", function, "peer",
                     value_parse_int(peer, &rank) ? json_integer(rank)
                     : *peer                      ? json_string(peer)
                                                  : json_null(),
                     "seconds", (line ? (double)strtoull(line, NULL, 10) / 1e9 : 0) + age);
}

static json_t *list_calls(const struct pvar_values *values, double age)
{
    const char *lines = json_string_value(pvar_values_find(values, "generic", "calls_under_way"));
    char *copy = strdup(lines ? lines : "");
    json_t *calls = json_array();
    for (char *rest = copy, *line; (line = strsep(&rest, "\n")) && *line;)
        json_push(&calls, describe_call(line, age));
    free(copy);
    return calls;
}

/* A timer grows only when its call ends. */
static double seconds_in_mpi(const struct pvar_values *values, double age)
{
    double under_way = json_number_value(pvar_values_find(values, "generic", "time_under_way"));
    return unit_seconds_of_timer(pvar_values_find(values, "timer", "mpi_time")) +
           (under_way > 0 ? under_way + age : 0);
}

static void advance(struct pulse *pulse, struct pulse_figures now)
{
    if (now.in_mpi != pulse->last_in_mpi)
        pulse->active_seconds = now.seconds;
    pulse->last_in_mpi = now.in_mpi;
    const struct pulse_figures *base = &pulse->base;
    double interval = now.seconds - base->seconds;
    if (interval < shortest_interval)
        return;
    pulse->rates =
        (struct pulse_figures){.in_mpi = MAX(0, MIN(1, (now.in_mpi - base->in_mpi) / interval)),
                               .messages = (now.messages - base->messages) / interval,
                               .bytes = (now.bytes - base->bytes) / interval,
                               .collectives = (now.collectives - base->collectives) / interval};
    pulse->base = now;
}

void pulse_put(json_t **snapshot, struct pulse *pulse, const struct pvar_values *values,
               double read_seconds, double seconds)
{
    json_t *calls = list_calls(values, seconds - read_seconds);
    advance(pulse, (struct pulse_figures){.seconds = seconds,
                                          .in_mpi = seconds_in_mpi(values, seconds - read_seconds),
                                          .messages = json_number_value(pvar_values_find(
                                              values, "counter", "total_messages_sent")),
                                          .bytes = json_number_value(pvar_values_find(
                                              values, "aggregate", "total_bytes_sent")),
                                          .collectives = values->collectives});
    const struct pulse_figures *rates = &pulse->rates;
    json_put(snapshot, "calls", calls);
    json_put(snapshot, "pulse",
             json_pack("{s:f, s:f, s:f, s:f, s:f, s:f}", "mpi_seconds", pulse->last_in_mpi,
                       "idle_seconds", seconds - pulse->active_seconds, "mpi_share", rates->in_mpi,
                       "messages", rates->messages, "bytes", rates->bytes, "collectives",
                       rates->collectives));
}
