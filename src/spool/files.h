/* The files in a job's directory. Each appears whole or not at all, and is the owner's alone.
 *
 *   claim-TOKEN        empty; tells this job's directory from that of another with the same id
 *   rank-N.json        two documents: the rank's pvars and state, and its pairs and communicators
 *   cvars-N.json       its cvars, and the changes that it knows of
 *   catalog-HASH.json  a document for each variable, shared by the ranks that have the same ones
 *   requests/ID.json   a change that pvarium set asks for */
#ifndef PVARIUM_SPOOL_FILES_H
#define PVARIUM_SPOOL_FILES_H

#include "util/text.h"

#include <jansson.h>

#define SPOOL_SCHEMA "pvarium-live/1"
#define SPOOL_CLAIM_PREFIX "claim-"
#define SPOOL_RANK_PREFIX "rank-"
#define SPOOL_CVARS_PREFIX "cvars-"
#define SPOOL_CATALOG_PREFIX "catalog-"
#define SPOOL_REQUESTS "requests"

enum {
    SPOOL_NAME_SIZE = 128,
    SPOOL_MOST_MIB = 256 /* in one file */
};

void spool_name_file(const char *prefix, long long number, char name[SPOOL_NAME_SIZE]);

/* The number in such a name, or -1. */
long long spool_number_in(const char *name, const char *prefix);

/* A hidden name that nobody else will choose. */
void spool_name_draft(char name[SPOOL_NAME_SIZE]);

/* Each returns 0 or an errno value. The second takes an array of documents, one for each line. */
int spool_write(int directory, const char *name, const char *data, size_t size);
int spool_write_documents(int directory, const char *name, const json_t *documents);

/* An array of the file's first `most` documents, or NULL with the reason in `error`. */
json_t *spool_read(int directory, const char *name, size_t most, struct text *error);

/* Whether there is any entry of that name, or any whose name begins so. */
bool spool_holds(int directory, const char *name);
bool spool_holds_any(int directory, const char *prefix);

/* Calls `visit` for each entry whose name begins so, until it returns other than 0. Returns that.
 */
int spool_visit(int directory, const char *prefix,
                int (*visit)(int directory, const char *name, void *context), void *context);

#endif
