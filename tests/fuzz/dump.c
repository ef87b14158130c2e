/* The reader, and all that the commands do with what it accepts. */
#include "fuzz.h"
#include "modules/transport/outside/display.h"
#include "views/export/csv.h"
#include "views/export/dump_metrics.h"
#include "views/report/diff.h"
#include "views/report/diff_digest.h"
#include "views/report/page.h"
#include "views/report/report.h"
#include "views/report/terminal.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    MOST_RANKS_IN_CSV = 100 /* it has rows for all ranks, however small the dump */
};

static bool read_bytes(const uint8_t *data, size_t size, enum dump_need need, struct dump *dump)
{
    char reason[512];
    struct text error = TEXT_IN(reason);
    int file = memfd_create("dump", 0);
    REQUIRE(pwrite(file, data, size, 0) == (ssize_t)size);
    bool is_read = dump_read(file, need, dump, &error);
    close(file);
    REQUIRE(is_read == (error.length == 0));
    return is_read;
}

static void print_diff(const struct dump *before, const struct dump *after, FILE *out)
{
    json_t *diff = diff_of(before, after);
    REQUIRE(diff);
    json_t *digest = diff_digest(diff, before, after, true);
    terminal_print_sections(digest, out);
    json_decref(digest);
    json_decref(diff);
}

static void print_everything(const struct dump *dump, FILE *out)
{
    json_t *digest = report_digest(dump, true);
    terminal_print_report(digest, out);
    json_decref(digest);
    page_print(page_data_of(dump, false), out);
    if (dump->ranks <= MOST_RANKS_IN_CSV)
        csv_print(dump, out);
    struct metrics *metrics = metrics_create();
    dump_metrics_add(metrics, dump, NULL, true);
    REQUIRE(metrics_print(metrics, out));
    metrics_destroy(metrics);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct dump first; /* the seed, for the others to differ from */
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    struct dump dump;
    if (read_bytes(data, size, size % 4 ? DUMP_NEEDS_JOB : DUMP_NEEDS_FIGURES, &dump)) {
        if (!first.root)
            read_bytes(data, size, DUMP_NEEDS_JOB, &first);
        print_everything(&dump, out);
        print_diff(&first, &dump, out);
        print_diff(&dump, &first, out);
    } else {
        dump_clear(&dump);
        if (read_bytes(data, size, DUMP_NEEDS_MAP, &dump))
            REQUIRE(display_map(&dump.map, DISPLAY_DEFAULT_MOST_HOSTS, out));
    }
    dump_clear(&dump);
    fclose(out);
    REQUIRE(strlen(text) == length && !strchr(text, '\033'));
    free(text);
    return 0;
}
