/* An output file that appears whole or not at all. "-" is standard output. A device, a pipe or an
 * open descriptor is written in place, and a symbolic link is followed. Errors are errno values,
 * and success is 0. */
#ifndef PVARIUM_COMMON_OUTFILE_H
#define PVARIUM_COMMON_OUTFILE_H

#include <limits.h>
#include <stddef.h>

/* The descriptor that `path` names, or -1. Renaming over such a link's target would destroy a log
 * that the descriptor was redirected to. */
int outfile_descriptor(const char *path);

/* Both make a user's name absolute, so that it survives a change of directory. The first keeps the
 * patterns of outname.h for another process, and the second expands them. */
int outfile_anchor_name(const char *name, char anchored[PATH_MAX]);
int outfile_anchor(const char *name, char path[PATH_MAX]);

/* job.json becomes job.LABEL.json. */
int outfile_label(const char *path, const char *label, char labelled[PATH_MAX]);

/* Gives a name that no other job will choose: job.json becomes job.LABEL-PID-TIME.json. ESPIPE if
 * `path` is written in place. */
int outfile_name_sibling(const char *path, const char *label, char sibling[PATH_MAX]);

/* Tells whether outfile_write could work now, and leaves nothing behind. */
int outfile_check(const char *path);

/* The file that writing would make or replace, past any links. ESPIPE if it is written in place. */
int outfile_target(const char *path, char target[PATH_MAX]);

int outfile_write(const char *path, const char *data, size_t size);

/* The same, but `install` takes the place of the rename that ends it. */
struct outfile_installer {
    int (*install)(const char *draft, const char *target, void *context);
    void *context;
};
int outfile_write_by(const char *path, const char *data, size_t size,
                     struct outfile_installer installer);

/* Writes a new private file in $TMPDIR or /tmp, and gives its name. */
int outfile_write_temporary(const char *data, size_t size, const char *suffix, char path[PATH_MAX]);

const char *outfile_temporary_directory(void);

#endif
