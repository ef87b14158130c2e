#include "common/runtime_names.h"

#include <dirent.h>
#include <limits.h>
#include <string.h>

static bool fits_better(const char *name, const char *best, const char *limit)
{
    if (!*best)
        return true;
    bool is_later = strverscmp(name, best) > 0;
    return strverscmp(best, limit) > 0 ? !is_later : is_later && strverscmp(name, limit) <= 0;
}

bool runtime_find_file(const char *directory, const char *prefix, const char *wanted,
                       const char *suffix, char path[PATH_MAX])
{
    char family[NAME_MAX], limit[NAME_MAX], best[NAME_MAX + 1] = "";
    text_append(&TEXT_IN(family), "%s%.*s-", prefix, (int)strcspn(wanted, "-"), wanted);
    text_append(&TEXT_IN(limit), "%s%s%s", prefix, wanted, strchr(wanted, '-') ? "" : "-~");
    DIR *listing = opendir(directory);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char name[NAME_MAX + 1];
        int length = (int)strlen(entry->d_name) - (int)strlen(suffix);
        if (length < 0 || !text_begins_with(entry->d_name, family) ||
            strcmp(entry->d_name + length, suffix) != 0)
            continue;
        text_append(&TEXT_IN(name), "%.*s", length, entry->d_name);
        if (fits_better(name, best, limit))
            memcpy(best, name, sizeof best);
    }
    if (listing)
        closedir(listing);
    text_append(&(struct text){path, PATH_MAX, 0}, "%s/%s%s", directory, best, suffix);
    return *best;
}

void runtime_name_of(const char *mpi_name, struct text *name)
{
    if (text_begins_with(mpi_name, "Open MPI "))
        text_append(name, "openmpi-%s", mpi_name + strlen("Open MPI "));
    else if (text_begins_with(mpi_name, "MPICH "))
        text_append(name, "mpich-%s", mpi_name + strlen("MPICH "));
    else
        text_append(name, "mpich-0"); /* a relative of unknown age gets the oldest */
}
