/* The catalog file of one kind of variables. It is named by its content, so ranks share it. */
#ifndef PVARIUM_RUNTIME_LIVE_DESCRIPTIONS_H
#define PVARIUM_RUNTIME_LIVE_DESCRIPTIONS_H

#include "mpit/client/catalog.h"
#include "record/run_files.h"

/* Start from its kind. */
struct descriptions {
    enum variable_kind kind;
    int count;
    long long number; /* in its file's name */
};

/* Follows the variables that have been added, and writes the file unless it is there or another
 * rank is at it. Returns 0 or an errno value. */
int descriptions_publish(struct descriptions *descriptions, int job);

#endif
