#include "modules/files/outside/findings.h"

#include "profile/dump/json_values.h"
#include "profile/function_names.h"
#include "views/report/row_cells.h"
#include "views/report/stakes.h"

enum {
    SMALL_BYTES = 4096,
    LEAST_ACCESSES = 100
};

struct small_accesses {
    double calls, bytes, seconds;
};

static struct small_accesses small_accesses_of(const json_t *row)
{
    struct small_accesses small = {0};
    size_t index;
    const json_t *size;
    json_array_foreach(json_object_get(row, "sizes"), index, size) {
        if (json_number_at(size, "from") >= SMALL_BYTES)
            continue;
        small.calls += json_number_at(size, "calls");
        small.bytes += json_number_at(size, "bytes");
        small.seconds += json_number_at(size, "seconds");
    }
    return small;
}

/* The job waits for the rank that takes longest. */
static double seconds_of_job(const struct dump *dump, const json_t *file)
{
    const json_t *spread = json_object_get(json_object_get(file, "spread"), "seconds");
    double seconds = json_number_at(file, "seconds");
    return small_accesses_of(file).seconds * (spread && seconds > 0
                                                  ? MIN(json_number_at(spread, "max") / seconds, 1)
                                                  : 1.0 / dump->ranks);
}

static void add_costliest_site(const struct dump *dump, json_t *finding)
{
    const json_t *costliest = NULL, *site;
    size_t index;
    json_array_foreach(json_object_get(dump->root, "call_sites"), index, site)
        if (function_is_about_files(json_string_at(site, "function")) &&
            small_accesses_of(site).seconds > small_accesses_of(costliest).seconds)
            costliest = site;
    if (costliest)
        finding_add_site(finding, costliest);
}

void find_small_io(const struct dump *dump, json_t *digest)
{
    const json_t *worst = NULL, *file;
    double calls = 0, of_mean_rank = 0;
    size_t index;
    json_array_foreach(json_object_get(dump->root, "files"), index, file) {
        calls += small_accesses_of(file).calls;
        of_mean_rank += small_accesses_of(file).seconds / dump->ranks;
        worst = seconds_of_job(dump, file) > seconds_of_job(dump, worst) ? file : worst;
    }
    struct time_split split = time_split_of(dump);
    double seconds =
        MIN(MAX(of_mean_rank, seconds_of_job(dump, worst)), split.seconds - split.useful);
    struct small_accesses small = small_accesses_of(worst);
    if (calls < LEAST_ACCESSES || small.calls <= 0 || !stake_has_weight(seconds, split.seconds))
        return;
    json_t *finding = digest_add_finding(
        digest, "small-io", phrase("Files are read or written in tiny pieces"),
        phrase(
            "Gather the pieces in a buffer, or describe them by a file view, and move them in one "
            "collective call. With HDF5, select many elements at once and transfer collectively."));
    finding_add_evidence(
        finding,
        phrase("%s had %s accesses of %s on average, which took %s over all ranks.",
               words_for_name(worst).text, human_count(small.calls).text,
               human_bytes(small.bytes / small.calls).text, human_seconds(small.seconds).text));
    if (calls > small.calls)
        finding_add_evidence(finding, phrase("All files had %s under %s.", human_count(calls).text,
                                             human_bytes(SMALL_BYTES).text));
    add_costliest_site(dump, finding);
    struct rangeset ranks = dump_ranks_at(dump, worst, "ranks");
    finding_set_ranks(finding, &ranks);
    rangeset_clear(&ranks);
    stakes_set(digest, finding, (struct stake){seconds, seconds});
}
