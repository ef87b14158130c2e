/* The files in a job's directory. Each appears whole or not at all, and is the owner's alone.
 *
 *   claim-TOKEN        empty; tells this job's directory from that of another with the same id
 *   rank-N.json        two documents: the rank's pvars and state, and its pairs and communicators
 *   cvars-N.json       its cvars, and the changes that it knows of
 *   catalog-HASH.json  a document for each variable, shared by the ranks that have the same ones
 *   requests/ID.json   a change that pvarium set asks for */
#ifndef PVARIUM_RECORD_RUN_FILES_H
#define PVARIUM_RECORD_RUN_FILES_H

#include "common/text.h"

#include <jansson.h>

#define RUN_DIR_SCHEMA "pvarium-live/1"
#define RUN_DIR_CLAIM_PREFIX "claim-"
#define RUN_DIR_RANK_PREFIX "rank-"
#define RUN_DIR_CVARS_PREFIX "cvars-"
#define RUN_DIR_CATALOG_PREFIX "catalog-"
#define RUN_DIR_REQUESTS "requests"

enum {
    RUN_DIR_NAME_SIZE = 128,
    RUN_DIR_MOST_MIB = 256 /* in one file */
};

void run_dir_name_file(const char *prefix, long long number, char name[RUN_DIR_NAME_SIZE]);

/* The number in such a name, or -1. */
long long run_dir_number_in(const char *name, const char *prefix);

/* A hidden name that nobody else will choose. */
void run_dir_name_draft(char name[RUN_DIR_NAME_SIZE]);

/* Each returns 0 or an errno value. The second takes an array of documents, one for each line. */
int run_dir_write(int directory, const char *name, const char *data, size_t size);
int run_dir_write_documents(int directory, const char *name, const json_t *documents);

/* An array of the file's first `most` documents, or NULL with the reason in `error`. */
json_t *run_dir_read(int directory, const char *name, size_t most, struct text *error);

/* Whether there is any entry of that name, or any whose name begins so. */
bool run_dir_holds(int directory, const char *name);
bool run_dir_holds_any(int directory, const char *prefix);

/* Calls `visit` for each entry whose name begins so, until it returns other than 0. Returns that.
 */
int run_dir_visit(int directory, const char *prefix,
                  int (*visit)(int directory, const char *name, void *context), void *context);

#endif
