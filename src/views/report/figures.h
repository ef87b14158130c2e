/* Figures that several parts of a report draw from a dump. All are in base units. */
#ifndef PVARIUM_VIEWS_REPORT_FIGURES_H
#define PVARIUM_VIEWS_REPORT_FIGURES_H

#include "profile/dump/dump.h"
#include "profile/dump/pvars.h"
#include "profile/function_names.h"
#include "views/report/digest.h"

enum {
    SIZE_CLASSES = 64
};

/* The sum of one of pvarium's own pvars, or 0. */
double figure_named(const struct dump *dump, const char *name);

/* Its total and range over the ranks or, if it is no number, its first value. */
struct words figure_describe(const struct dump *dump, const json_t *pvar);

/* A row under these heads, unless the pvar is 0 or its spread is not known. */
#define SPREAD_HEADS "|least|on rank|mean|most|on rank"
void figure_add_spread(const struct dump *dump, const char *label, const json_t *pvar,
                       json_t *section);

struct function_use {
    char name[FUNCTION_NAME_SIZE];
    const json_t *timer;
    double calls, bytes, seconds; /* `bytes` is negative for a function that moves none */
};

/* The functions that were called, the longest first. For the caller to free. */
struct function_use *figure_functions(const struct dump *dump, int *count);

/* In MPI-IO, over all ranks. */
double figure_seconds_in_files(const struct dump *dump);

/* Class 0 is empty messages, and class k is 2^(k-1) to 2^k - 1 bytes. Returns their total. */
double figure_message_sizes(const struct dump *dump, double counts[SIZE_CLASSES]);

/* The smallest size of a class, such as "16 KiB". */
struct human figure_size_bound(int size_class);

#endif
