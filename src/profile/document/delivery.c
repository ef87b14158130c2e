#include "profile/document/delivery.h"

#include "common/json_values.h"
#include "common/log.h"
#include "common/older_dumps.h"
#include "common/outfile.h"
#include "profile/document/summary.h"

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

bool deliver(const json_t *dump, struct delivery delivery)
{
    size_t size;
    char *document = json_to_text(dump, LAYOUT_INDENTED, &size), kept[PATH_MAX];
    if (!document) {
        log_message("no dump: out of memory");
        return false;
    }
    /* Open MPI 5's launcher moves a part of a line into standard error if that is written next. */
    bool summary_is_first = strcmp(delivery.path, "-") == 0;
    if (!delivery.is_quiet && summary_is_first)
        summary_print(dump, delivery.path);
    struct older_dumps older = {delivery.replaces_before, TEXT_IN(kept)};
    int error = older_dumps_succeed(&older, delivery.path, document, size);
    if (!delivery.is_quiet && !summary_is_first)
        summary_print(dump, error ? NULL : delivery.path);
    if (!delivery.is_quiet && older.kept.length > 0)
        log_message("kept another job's dump as %s", kept);
    if (error) {
        log_message("cannot write %s: %s", delivery.path, strerror(error));
        save_elsewhere(document, size);
    }
    free(document);
    return !error;
}

bool deliver_beside_parents(const json_t *dump, struct delivery parents)
{
    char path[PATH_MAX];
    int error = outfile_name_sibling(parents.path, "spawned", path);
    if (error)
        log_message("no dump of this spawned job beside %s: %s", parents.path,
                    error == ESPIPE ? "that is not a file" : strerror(error));
    return !error && deliver(dump, (struct delivery){.path = path, .is_quiet = parents.is_quiet});
}
