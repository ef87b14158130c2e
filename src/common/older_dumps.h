/* What becomes of a dump whose name another job takes. */
#ifndef PVARIUM_COMMON_OLDER_DUMPS_H
#define PVARIUM_COMMON_OLDER_DUMPS_H

#include "common/text.h"

/* Whether the file is a dump, even a cut or an edited one. */
bool older_dump_lies_at(const char *path);

/* Of a running job. That of a dead one may be all that is left of it. */
bool older_dump_is_snapshot(const char *path);

/* At a job's start, so that it cannot pass for this job's: job.json becomes
 * job.pvarium-previous.json. False if a dump still has the name. */
bool older_dump_set_aside(const char *path);

struct older_dumps {
    /* One that was set aside is replaced if it was written before then, in seconds since 1970. */
    double replaced_before;
    struct text kept; /* gets the new names of those that stay */
};

/* As outfile_write, but a dump that has the name by now stays, under the time of its writing. */
int older_dumps_succeed(struct older_dumps *older, const char *path, const char *data, size_t size);

#endif
