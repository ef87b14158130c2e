/* The file under this rank's record. Only its making takes a descriptor, and a full disk is an
 * error and never a SIGBUS. One thread at a time. Each function returns 0 or an errno value. */
#ifndef PVARIUM_RECORD_FILE_H
#define PVARIUM_RECORD_FILE_H

#include "common/buffer.h"

/* Makes the file with its first sample, in MPI_Init or anew. `path` is absolute, and names it in
 * `directory`. */
int record_file_create(int directory, const char *path, struct bytes sample, bool is_first);

/* Replaces the sample, and leaves the last one whole until then. */
int record_file_put_sample(struct bytes sample);

/* Brings up to date a file that does not hold the counters themselves. ENOENT if it has gone. */
int record_file_sync(void);

#endif
