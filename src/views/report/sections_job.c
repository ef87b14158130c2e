#include "profile/dump/json_values.h"
#include "views/report/figures.h"
#include "views/report/sections.h"
#include "views/report/time_shares.h"

void section_of_job(const struct dump *dump, json_t *digest)
{
    json_t *section = digest_add_section(digest, "Job", "ll", NULL);
    SECTION_ADD_ROW(section, "command",
                    words_for_command(json_object_get(dump->job, "command")).text);
    char line[PHRASE_SIZE];
    struct text text = TEXT_IN(line);
    text_append(&text, "%d", dump->ranks);
    if (dump->map.host_count > 0)
        text_append(&text, " on %d host%s", dump->map.host_count,
                    text_plural((size_t)dump->map.host_count));
    if (json_is_true_at(dump->job, "spawned"))
        text_append(&text, ", spawned by another job");
    SECTION_ADD_ROW(section, "ranks", line);
    SECTION_ADD_ROW(section, "MPI", json_string_at(dump->job, "mpi"));
    SECTION_ADD_ROW(section, "started", json_string_at(dump->job, "started"));

    struct time_shares shares = time_shares_of(dump);
    bool was_paused = shares.counted < shares.elapsed;
    text = TEXT_IN(line);
    text_append(&text, "%s%s", human_seconds(json_number_at(dump->job, "wall_seconds")).text,
                json_object_get(dump->root, "snapshot") ? " up to the snapshot" : "");
    if (shares.in_mpi > 0)
        text_append(&text, ", %s of %s in %sMPI calls",
                    human_share(shares.in_mpi, shares.counted).text,
                    was_paused ? "the counted time" : "it",
                    json_object_get(dump->root, "snapshot") ? "finished " : "");
    SECTION_ADD_ROW(section, "time", line);
    text_append(&TEXT_IN(line), "from %s to %s after MPI_Init", human_seconds(dump->since).text,
                human_seconds(dump->since + json_number_at(dump->job, "wall_seconds")).text);
    if (dump->since > 0)
        SECTION_ADD_ROW(section, "stretch", line);
    text_append(&TEXT_IN(line), "%s of the ranks' time, in which nothing was counted",
                human_share(shares.elapsed - shares.counted, shares.elapsed).text);
    if (was_paused)
        SECTION_ADD_ROW(section, "paused", line);
    const json_t *overhead = json_object_get(dump->root, "overhead");
    text_append(&TEXT_IN(line),
                "about %s of a rank's time went to pvarium, not counting its start and end",
                human_seconds(json_number_at(overhead, "seconds")).text);
    if (overhead && dump->since == 0)
        SECTION_ADD_ROW(section, "overhead", line);
    if (dump_condensation(dump->root))
        SECTION_ADD_ROW(section, "condensed", dump_condensation(dump->root));
}
