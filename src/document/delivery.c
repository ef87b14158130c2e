#include "document/delivery.h"

#include "document/summary.h"
#include "util/log.h"
#include "util/outfile.h"
#include "json/json_values.h"

#include <errno.h>
#include <stdlib.h>

static void save_elsewhere(const char *document, size_t size)
{
    char path[PATH_MAX];
    int error = outfile_write_temporary(document, size, path);
    if (error)
        log_message("cannot save it in the temporary directory either: %s", strerror(error));
    else
        log_message("saved the dump as %s instead", path);
}

bool deliver(const json_t *dump, const char *path, bool is_quiet)
{
    size_t size;
    char *document = json_to_text(dump, LAYOUT_INDENTED, &size);
    if (!document) {
        log_message("no dump: out of memory");
        return false;
    }
    /* Open MPI 5's launcher moves a part of a line into standard error if that is written next. */
    bool summary_is_first = strcmp(path, "-") == 0;
    if (!is_quiet && summary_is_first)
        summary_print(dump, path);
    int error = outfile_write(path, document, size);
    if (!is_quiet && !summary_is_first)
        summary_print(dump, error ? NULL : path);
    if (error) {
        log_message("cannot write %s: %s", path, strerror(error));
        save_elsewhere(document, size);
    }
    free(document);
    return !error;
}

bool deliver_beside_parents(const json_t *dump, const char *parents_path, bool is_quiet)
{
    char path[PATH_MAX];
    int error = outfile_name_sibling(parents_path, "spawned", path);
    if (error)
        log_message("no dump of this spawned job beside %s: %s", parents_path,
                    error == ESPIPE ? "that is not a file" : strerror(error));
    return !error && deliver(dump, path, is_quiet);
}
