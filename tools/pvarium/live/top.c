/* pvarium top. It is a program of its own, so that no other command loads ncurses. */
#include "common/log.h"
#include "common/value.h"
#include "pvarium/command.h"
#include "pvarium/live/chosen_job.h"
#include "pvarium/live/top_table.h"

#include <curses.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    OPTION_STUCK = 256,
    DEFAULT_PATIENCE = 3,
    REFRESH_MILLISECONDS = 500
};

struct top_options {
    struct job_choice choice;
    double patience;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct top_options *options = state->input;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = &options->choice;
    else if (key != OPTION_STUCK)
        return ARGP_ERR_UNKNOWN;
    else if (!value_parse_double(argument, &options->patience) || !(options->patience > 0))
        argp_error(state, "--stuck takes a positive number of seconds");
    return 0;
}

static const struct argp parser = {
    .options = (const struct argp_option[]){{"stuck", OPTION_STUCK, "SECONDS", 0,
                                             "after how long in one call a rank is stuck (3)", 0},
                                            {0}},
    .parser = parse_option,
    .doc =
        "Show each rank's current call, its share of time in MPI, and its rates of messages, "
        "bytes and collectives. Ranks in trouble come first. The arrow and page keys scroll, and "
        "q quits. Without a terminal, the table is printed once.\v"
        "Example:\n"
        "  pvarium top --stuck 30",
    .children = (const struct argp_child[]){{.argp = &job_choice_parser}, {0}},
};

static void print_once(struct live_job *job, double patience)
{
    struct top_table table = top_table_make(job, patience);
    chosen_job_tell_faults(job);
    for (int i = 0; i < TOP_HEADINGS; i++)
        puts(table.headings[i]);
    for (int i = 0; i < table.count; i++)
        puts(table.rows[i].text);
    if (table.deadlock)
        printf("\n%s", table.deadlock);
    top_table_clear(&table);
}

/* What a long line spills into the next, that line wipes out. */
static void draw_line(int y, const char *text, attr_t attributes)
{
    attr_set(attributes & ~A_COLOR, (short)PAIR_NUMBER(attributes), NULL);
    if (move(y, 0) == OK && clrtoeol() == OK)
        addnstr(text, COLS);
}

static attr_t look_of(enum condition condition)
{
    return condition == CONDITION_FINE ? A_NORMAL : A_BOLD | A_REVERSE | COLOR_PAIR((int)condition);
}

/* They take at most two thirds of the screen. */
static int lines_of_deadlock(const struct top_table *table)
{
    int count = 0;
    for (const char *rest = table->deadlock; rest && (rest = strchr(rest, '\n')); rest++)
        count++;
    return MIN(count, LINES * 2 / 3);
}

static int page_size(const struct top_table *table)
{
    return MAX(1, LINES - TOP_HEADINGS - 1 - lines_of_deadlock(table));
}

static void draw_deadlock(const struct top_table *table)
{
    char *rest = table->deadlock;
    for (int count = lines_of_deadlock(table), i = 0; i < count; i++)
        draw_line(LINES - 1 - count + i, strsep(&rest, "\n"), i == 0 ? A_BOLD : A_NORMAL);
}

static void draw(const struct top_table *table, int first)
{
    erase();
    for (int i = 0; i < TOP_HEADINGS; i++)
        draw_line(i, table->headings[i], i == TOP_HEADINGS - 1 ? A_UNDERLINE : A_BOLD);
    int end = MIN(table->count, first + page_size(table));
    for (int i = first; i < end; i++)
        draw_line(TOP_HEADINGS + i - first, table->rows[i].text, look_of(table->rows[i].condition));
    draw_deadlock(table);
    char footer[80];
    snprintf(footer, sizeof footer, "rows %d-%d of %d; arrows scroll, q quits", MIN(first + 1, end),
             end, table->count);
    draw_line(LINES - 1, footer, A_DIM);
    refresh();
}

static int scrolled(int first, int key, const struct top_table *table)
{
    int count = table->count;
    int step = key == KEY_DOWN    ? 1
               : key == KEY_UP    ? -1
               : key == KEY_NPAGE ? page_size(table)
               : key == KEY_PPAGE ? -page_size(table)
               : key == KEY_END   ? count
               : key == KEY_HOME  ? -count
                                  : 0;
    return MAX(0, MIN(first + step, count - page_size(table)));
}

static void prepare_screen(void)
{
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
    curs_set(0);
    start_color();
    use_default_colors();
    for (int condition = CONDITION_STUCK; condition <= CONDITION_DEAD; condition++)
        init_pair((short)condition, condition == CONDITION_AWAY ? COLOR_YELLOW : COLOR_RED, -1);
    timeout(REFRESH_MILLISECONDS);
}

/* Returns whether the job is still there. */
static bool watch(const struct top_options *options, struct live_job *job)
{
    for (int first = 0, key = ERR; key != 'q' && key != 'Q';) {
        if (key == ERR && !chosen_job_reopen(&options->choice, job))
            return false;
        struct top_table table = top_table_make(job, options->patience);
        first = scrolled(first, key, &table);
        draw(&table, first);
        top_table_clear(&table);
        /* Without a terminal to read, getch would return at once. */
        if (isatty(STDIN_FILENO))
            key = getch();
        else
            napms(REFRESH_MILLISECONDS);
    }
    return true;
}

int main(int argc, char **argv)
{
    struct top_options options = {.patience = DEFAULT_PATIENCE};
    command_parse(&parser, 0, argc, argv, &options);
    struct live_job job;
    chosen_job_open(&options.choice, &job);
    setlocale(LC_CTYPE, "");
    if (isatty(STDOUT_FILENO) && newterm(NULL, stdout, stdin)) {
        prepare_screen();
        bool is_there = watch(&options, &job);
        endwin();
        if (!is_there)
            log_message("job %s has ended", job.id);
    } else {
        print_once(&job, options.patience);
    }
    live_job_close(&job);
    return command_finish(EXIT_SUCCESS);
}
