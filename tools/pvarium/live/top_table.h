/* What top shows, as lines of text. */
#ifndef PVARIUM_TOOLS_LIVE_TOP_TABLE_H
#define PVARIUM_TOOLS_LIVE_TOP_TABLE_H

#include "views/live/condition.h"

enum {
    TOP_LINE_SIZE = 256,
    TOP_HEADINGS = 3 /* the job, its troubles, and the names of the columns */
};

struct top_row {
    char text[TOP_LINE_SIZE];
    enum condition condition;
    int rank;
};

struct top_table {
    char headings[TOP_HEADINGS][TOP_LINE_SIZE];
    struct top_row *rows; /* the likeliest cause of a hang first */
    int count;
    char *deadlock; /* lines on one, or NULL */
};

struct top_table top_table_make(const struct live_job *job, double patience);
void top_table_clear(struct top_table *table);

#endif
