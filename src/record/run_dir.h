/* The private directories in which live jobs keep their files. No descriptor is held for long, and
 * each opening checks the owner anew and follows no link. */
#ifndef PVARIUM_RECORD_RUN_DIR_H
#define PVARIUM_RECORD_RUN_DIR_H

#include "common/text.h"

#include <limits.h>

#define RUN_DIR_CVAR "PVARIUM_LIVE_DIR"
#define RUN_DIR_JOB_PREFIX "job-"

enum {
    RUN_DIR_ID_SIZE = 96
};

/* The absolute path for that value of RUN_DIR_CVAR, which may be NULL or blank. In a sticky
 * directory of root's, as in /dev/shm, each user has one of their own. */
#define RUN_DIR_USER_PREFIX "pvarium-"
void run_dir_locate(const char *setting, char root[PATH_MAX]);

/* Each returns a descriptor, or -1 with errno set and the reason in `error`. */
int run_dir_open_root(const char *root, struct text *error);
int run_dir_open_job(const char *root, const char *id, struct text *error);

/* A directory in another, to which nobody else has any access. */
int run_dir_open_private(int parent, const char *name, struct text *error);

/* Makes the job's directory, or finds it made by a rank with the same token. errno is EEXIST if
 * another job has that id. */
int run_dir_claim_job(const char *root, const char *id, long long token, struct text *error);

/* Removes the job's directory with its files. Returns 0 or an errno value. */
int run_dir_remove_job(const char *root, const char *id);

#endif
