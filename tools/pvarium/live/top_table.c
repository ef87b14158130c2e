#include "pvarium/live/top_table.h"

#include "common/human.h"
#include "profile/dump/frames.h"
#include "profile/dump/json_values.h"
#include "profile/profile.h"
#include "pvarium/command.h"
#include "pvarium/live/chosen_job.h"
#include "pvarium/lookups.h"
#include "views/live/live_dump.h"
#include "views/report/findings.h"
#include "views/report/terminal.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    COLUMNS = 12,
    CELL_SIZE = 64
};

/* The figures have room for what they may grow to, so that the table stands still. */
static const struct column {
    const char *head;
    int least_width;
    bool is_left;
} columns[COLUMNS] = {{"RANK", 4, false},  {"HOST", 4, true},   {"STATE", 6, true},
                      {"CALL", 13, true},  {"PEER", 4, false},  {"FOR", 7, false},
                      {"MPI", 4, false},   {"MSG/s", 5, false}, {"SENT/s", 8, false},
                      {"COL/s", 5, false}, {"COMM", 4, true},   {"LINE", 4, true}};

struct cells {
    char of[COLUMNS][CELL_SIZE];
};

static void print_title(const struct live_job *job, struct text *text)
{
    text_append(text, "job %s, %s, ", job->id, live_job_state_name(job));
    chosen_job_print_sight(job, text);
    text_append(text, ", %s: ", human_seconds(job->seconds).text);
    live_job_print_command(job, text);
}

static void print_troubles(const struct live_job *job, const enum condition *conditions,
                           struct text *text)
{
    static const char *const meanings[] = {[CONDITION_STUCK] = "stuck in a call",
                                           [CONDITION_AWAY] = "away from MPI",
                                           [CONDITION_SILENT] = "silent",
                                           [CONDITION_DEAD] = "dead"};
    for (enum condition condition = CONDITION_DEAD; condition > CONDITION_FINE; condition--) {
        struct rangeset ranks = {0};
        for (int i = 0; i < job->count; i++)
            if (conditions[i] == condition)
                rangeset_add(&ranks, job->ranks[i].rank, job->ranks[i].rank);
        char brief[RANGESET_BRIEF_SIZE];
        rangeset_print_briefly(&ranks, brief);
        if (ranks.count > 0)
            text_append(text, "%s%s: %s", text->length > 0 ? "; " : "", meanings[condition], brief);
        rangeset_clear(&ranks);
    }
    if (json_array_size(job->faults) > 0)
        text_append(text, "%sunreadable files: %zu", text->length > 0 ? "; " : "",
                    json_array_size(job->faults));
    if (text->length == 0)
        text_append(text, "no rank is stuck");
}

/* A column has no room for more than one unit. */
static struct human duration(double seconds)
{
    struct human human = human_seconds(seconds);
    if (seconds >= 99.95)
        snprintf(human.text, sizeof human.text, "%.0f %s", seconds / (seconds < 6000 ? 60 : 3600),
                 seconds < 6000 ? "min" : "h");
    return human;
}

static struct cells cells_from(const char *const texts[COLUMNS])
{
    struct cells cells;
    for (int i = 0; i < COLUMNS; i++)
        text_append(&TEXT_IN(cells.of[i]), "%s", texts[i]);
    return cells;
}

struct place {
    char comm[CELL_SIZE / 2], line[CELL_SIZE];
};

static struct place place_of(const struct call_under_way *call)
{
    struct place place = {"-", "-"};
    json_t *site = json_object();
    frames_describe_site(&(struct profile){.lookups = &local_lookups}, call->site, site);
    const char *comm = json_string_at(site, "communicator");
    struct text text = TEXT_IN(place.comm);
    if (*comm)
        text_append(&text, "%s",
                    strcmp(comm, "MPI_COMM_WORLD") == 0
                        ? "world"
                        : comm + (text_begins_with(comm, "MPI_") ? strlen("MPI_") : 0));
    phrase_mark_if_cut(&text);
    text = TEXT_IN(place.line);
    if (json_object_get(site, "line"))
        frame_print_place(site, &text);
    else if (json_object_get(site, "caller"))
        text_append(&text, "%s", json_string_at(site, "caller"));
    phrase_mark_if_cut(&text);
    json_decref(site);
    return place;
}

static struct cells cells_of_rank(const struct rank_values *rank, enum condition condition)
{
    struct call_under_way call = rank_values_longest_call(rank);
    char number[16], host[CELL_SIZE], peer[16], share[16];
    snprintf(number, sizeof number, "%d", rank->rank);
    snprintf(host, sizeof host, "%.*s", (int)strcspn(rank->host, "."), rank->host);
    snprintf(peer, sizeof peer, "%d", call.peer);
    snprintf(share, sizeof share, "%.0f%%", 100 * rank->rates.mpi_share);
    struct human time = rank->call_count > 0          ? duration(call.seconds)
                        : condition == CONDITION_AWAY ? duration(rank->idle_seconds)
                                                      : (struct human){"-"};
    const char *word = activity_word_for_peer(call.peer);
    struct place place = place_of(&call);
    return cells_from((const char *[]){number, host, condition_name(condition),
                                       rank->call_count > 0 ? call.function
                                       : rank->is_counting  ? "-"
                                                            : "(not counted)",
                                       call.peer >= 0 ? peer
                                       : word         ? word
                                                      : "-",
                                       time.text, share, human_count(rank->rates.messages).text,
                                       human_bytes(rank->rates.bytes).text,
                                       human_count(rank->rates.collectives).text, place.comm,
                                       place.line});
}

static void print_cells(const struct cells *cells, const int widths[COLUMNS], struct text *text)
{
    for (int i = 0; i < COLUMNS; i++)
        text_append(text, "%s%*s", i > 0 ? " " : "",
                    i == COLUMNS - 1     ? 0
                    : columns[i].is_left ? -widths[i]
                                         : widths[i],
                    cells->of[i]);
    text_disarm(text->data);
}

/* Each column is as wide as its widest cell. */
static void lay_out(const struct cells *rows, struct top_table *table)
{
    int widths[COLUMNS];
    const char *heads[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
        heads[i] = columns[i].head;
        widths[i] = columns[i].least_width;
        for (int row = 0; row < table->count; row++)
            widths[i] = MAX(widths[i], (int)strlen(rows[row].of[i]));
    }
    struct cells heading = cells_from(heads);
    print_cells(&heading, widths, &TEXT_IN(table->headings[2]));
    for (int row = 0; row < table->count; row++)
        print_cells(&rows[row], widths, &TEXT_IN(table->rows[row].text));
}

static int by_urgency(const void *a, const void *b)
{
    const struct top_row *left = a, *right = b;
    return left->condition != right->condition ? (int)right->condition - (int)left->condition
                                               : left->rank - right->rank;
}

static char *describe_deadlock(const struct live_job *job, double patience)
{
    json_t *calls = live_calls(job, &local_lookups), *digest = digest_create();
    const json_t *finding = digest_add_deadlock(
        digest, (struct deadlock_input){calls, job->facts.ranks, live_largest_message(job),
                                        MIN(patience, DEADLOCK_PATIENCE)});
    char *lines = NULL;
    if (finding) {
        size_t size;
        FILE *stream = memory_require(open_memstream(&lines, &size));
        terminal_print_finding("", finding, stream);
        memory_check(fclose(stream) == 0);
    }
    json_decref(digest);
    json_decref(calls);
    return lines;
}

static void print_efficiency(const struct live_job *job, struct text *text)
{
    struct useful_time useful = live_useful_time(job);
    struct efficiency efficiency = efficiency_of(useful);
    if (useful_time_is_known(useful))
        text_append(text, "; efficiency %.0f%% (load balance %.0f%%, communication %.0f%%)",
                    100 * efficiency.parallel, 100 * efficiency.load_balance,
                    100 * efficiency.communication);
}

struct top_table top_table_make(const struct live_job *job, double patience)
{
    size_t count = (size_t)job->count;
    enum condition *conditions = memory_array(count + 1, sizeof *conditions);
    condition_judge(job, patience, conditions);
    struct top_table table = {.rows = memory_require(calloc(count + 1, sizeof *table.rows)),
                              .count = job->count};
    print_title(job, &TEXT_IN(table.headings[0]));
    struct text state = TEXT_IN(table.headings[1]);
    print_troubles(job, conditions, &state);
    print_efficiency(job, &state);
    table.deadlock = job->count > 0 ? describe_deadlock(job, patience) : NULL;
    text_disarm(table.headings[0]);
    struct cells *cells = memory_array(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        table.rows[i] = (struct top_row){.condition = conditions[i], .rank = job->ranks[i].rank};
        cells[i] = cells_of_rank(&job->ranks[i], conditions[i]);
    }
    lay_out(cells, &table);
    free(cells);
    qsort(table.rows, count, sizeof *table.rows, by_urgency);
    free(conditions);
    return table;
}

void top_table_clear(struct top_table *table)
{
    free(table->rows);
    free(table->deadlock);
}
