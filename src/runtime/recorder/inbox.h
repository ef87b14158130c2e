/* Takes the requests that this rank can see, and makes the changes that are its own affair. One
 * thread at a time. */
#ifndef PVARIUM_RUNTIME_RECORDER_INBOX_H
#define PVARIUM_RUNTIME_RECORDER_INBOX_H

#include <stdbool.h>

/* Reads on from where it stopped, unless the job's directory `is_new`. Without commits,
 * it refuses what needs agreement. */
void inbox_collect(const char *job_path, bool is_new, bool has_commits);

/* In the order of their ids, so one whose callback blocks holds up the later ones. */
void inbox_make_local_changes(void);

#endif
