/* The private directories in which live jobs keep their files. No descriptor is held for long, and
 * each opening checks the owner anew and follows no link. */
#ifndef PVARIUM_SPOOL_DIRECTORY_H
#define PVARIUM_SPOOL_DIRECTORY_H

#include "util/text.h"

#include <limits.h>

#define SPOOL_VARIABLE "PVARIUM_LIVE_DIR"
#define SPOOL_JOB_PREFIX "job-"

enum {
    SPOOL_ID_SIZE = 96
};

/* The absolute path for that value of SPOOL_VARIABLE, which may be NULL or blank. */
void spool_locate(const char *setting, char root[PATH_MAX]);

/* Each returns a descriptor, or -1 with errno set and the reason in `error`. */
int spool_open_root(const char *root, struct text *error);
int spool_open_job(const char *root, const char *id, struct text *error);

/* A directory in another, to which nobody else has any access. */
int spool_open_private(int parent, const char *name, struct text *error);

/* Makes the job's directory, or finds it made by a rank with the same token. errno is EEXIST if
 * another job has that id. */
int spool_claim_job(const char *root, const char *id, long long token, struct text *error);

/* Removes the job's directory with its files. Returns 0 or an errno value. */
int spool_remove_job(const char *root, const char *id);

#endif
