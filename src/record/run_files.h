/* The files in a job's directory. Each appears whole or not at all, and is the owner's alone.
 *
 *     claim-TOKEN    empty; tells this job's directory from that of another with the same id
 *     rank-N         the rank's record
 *     catalog-HASH   descriptions, shared by the ranks that have the same ones
 *     request-N      a change that pvarium set asks for */
#ifndef PVARIUM_RECORD_RUN_FILES_H
#define PVARIUM_RECORD_RUN_FILES_H

#include "common/buffer.h"

#include <stdbool.h>

#define RUN_DIR_CLAIM_PREFIX "claim-"
#define RUN_DIR_RANK_PREFIX "rank-"
#define RUN_DIR_CATALOG_PREFIX "catalog-"
#define RUN_DIR_REQUEST_PREFIX "request-"

enum {
    RUN_DIR_NAME_SIZE = 128,
    RUN_DIR_MOST_MIB = 256 /* in one file */
};

void run_dir_name_file(const char *prefix, long long number, char name[RUN_DIR_NAME_SIZE]);

/* The number in such a name, or -1. */
long long run_dir_number_in(const char *name, const char *prefix);

/* The number of the catalog with that content, which is never 0. */
long long run_dir_number_of_catalog(struct bytes content);

/* A hidden name that nobody else will choose. */
void run_dir_name_draft(char name[RUN_DIR_NAME_SIZE]);

/* Makes a file with such a name. Returns a descriptor, or -1 with errno set. */
int run_dir_open_draft(int directory, char draft[RUN_DIR_NAME_SIZE]);

/* Closes it and gives it its name, or removes it after any error. Returns 0 or an errno value. */
int run_dir_finish_draft(int directory, int fd, const char *draft, const char *name, int error);

/* Returns 0 or an errno value. */
int run_dir_write(int directory, const char *name, struct bytes content);

/* Returns a descriptor for reading, or -1 with the reason in `fault`. */
int run_dir_open_file(int directory, const char *name, const char **fault);

/* Whether there is any entry of that name, or any whose name begins so. */
bool run_dir_holds(int directory, const char *name);
bool run_dir_holds_any(int directory, const char *prefix);

/* Calls `visit` for each entry whose name begins so, until it returns other than 0. Returns that.
 */
int run_dir_visit(int directory, const char *prefix,
                  int (*visit)(int directory, const char *name, void *context), void *context);

#endif
