#include "views/report/row_cells.h"

#include "profile/dump/frames.h"
#include "profile/dump/json_values.h"
#include "views/report/time_shares.h"

const json_t *report_rows(const struct dump *dump, const char *key)
{
    return json_object_get(dump->region ? dump->region : dump->root, key);
}

double report_whole_seconds(const struct dump *dump)
{
    return dump->region ? json_number_at(dump->region, "seconds") : time_shares_of(dump).counted;
}

struct words words_for_most(const json_t *row, const char *figure)
{
    const json_t *spread = json_object_get(json_object_get(row, "spread"), figure);
    struct words words = {"-"};
    if (spread)
        text_append(&TEXT_IN(words.text), "%s on %.0f",
                    human_seconds(json_number_at(spread, "max")).text,
                    json_number_at(spread, "max_rank"));
    return words;
}

/* A call that has failed, or is under way, is counted but has no size. */
static double mean_size(const json_t *row)
{
    double calls = 0, bytes = 0;
    size_t index;
    const json_t *size;
    json_array_foreach(json_object_get(row, "sizes"), index, size) {
        calls += json_number_at(size, "calls");
        bytes += json_number_at(size, "bytes");
    }
    return calls > 0 ? bytes / calls : json_number_at(row, "bytes") / json_number_at(row, "calls");
}

struct human human_bytes_per_call(const json_t *row)
{
    double bytes = json_number_at(row, "bytes"), calls = json_number_at(row, "calls");
    bool may_be_empty = json_object_get(row, "sizes") &&
                        !text_begins_with(json_string_at(row, "function"), "MPI_Wait") &&
                        !text_begins_with(json_string_at(row, "function"), "MPI_Test");
    return calls > 0 && (bytes > 0 || may_be_empty) ? human_bytes(mean_size(row))
                                                    : (struct human){"-"};
}

struct words words_for_name(const json_t *row)
{
    struct words words;
    struct text text = TEXT_IN(words.text);
    text_append(&text, "%s", json_string_at(row, json_object_get(row, "path") ? "path" : "name"));
    phrase_mark_if_cut(&text);
    return words;
}

struct words words_for_place(const json_t *site)
{
    struct words words;
    struct text text = TEXT_IN(words.text);
    if (json_object_get(site, "caller"))
        frames_print(site, &text);
    else
        text_append(&text, json_is_true_at(site, "rest") ? "(other sites)" : "(anywhere)");
    phrase_mark_if_cut(&text);
    return words;
}

struct words words_for_whereabouts(const json_t *site)
{
    struct words words;
    struct text text = TEXT_IN(words.text);
    const char *comm = json_string_at(site, "communicator");
    text_append(&text, "%s%s", json_object_get(site, "caller") ? "in " : "",
                words_for_place(site).text);
    if (*comm && strcmp(comm, "MPI_COMM_WORLD") != 0)
        text_append(&text, " on %s", comm);
    phrase_mark_if_cut(&text);
    return words;
}

void finding_add_site(json_t *finding, const json_t *site)
{
    json_t *place =
        phrase("%s %s", json_string_at(site, "function"), words_for_whereabouts(site).text);
    double polling = json_number_at(site, "polling_seconds"),
           waiting = json_number_at(site, "wait_seconds"),
           seconds = json_number_at(site, "seconds");
    char line[PHRASE_SIZE];
    struct text text = TEXT_IN(line);
    if (polling > seconds)
        text_append(&text, "%s polled for %s", json_string_value(place),
                    human_seconds(polling + waiting).text);
    else if (waiting > seconds / 2)
        text_append(&text, "%s waited about %s", json_string_value(place),
                    human_seconds(waiting).text);
    else
        text_append(&text, "%s took %s", json_string_value(place), human_seconds(seconds).text);
    text_append(&text, " over all ranks.");
    finding_add_evidence(finding, phrase_from(&text));
    if (!json_object_get(finding, "place"))
        json_object_set(finding, "place", place);
    json_decref(place);
}

void section_note_omissions(json_t *section, const struct dump *dump, const char *key, size_t shown)
{
    const json_t *rows = report_rows(dump, key), *row;
    double seconds = 0;
    bool has_rest = false;
    size_t index;
    json_array_foreach(rows, index, row) {
        seconds += index >= shown ? json_number_at(row, "seconds") : 0;
        has_rest |= json_is_true_at(row, "rest");
    }
    if (json_array_size(rows) > shown)
        section_add_note(section,
                         phrase("--all shows %zu more, with %s.", json_array_size(rows) - shown,
                                human_seconds(seconds).text));
    char complete[64];
    text_append(&TEXT_IN(complete), "%s_complete", key);
    if (json_is_false(json_object_get(dump->root, complete)))
        section_add_note(section, phrase("There were too many to keep apart, so a row may lack "
                                         "some of its calls."));
    else if (has_rest)
        section_add_note(section, phrase("Those for which a rank had no room count as others. "
                                         "PVARIUM_PROFILE_KIB gives it more."));
}
