#include "runtime/recorder/job_section.h"

#include "common/json_values.h"
#include "common/mpi_name.h"
#include "config.h"

#include <errno.h>
#include <mpi.h>
#include <stdlib.h>

/* From the kernel, since MPI_Init is often given no arguments. */
static json_t *command_line(void)
{
    FILE *file = fopen("/proc/self/cmdline", "re");
    if (!file)
        return errno == ENOMEM ? NULL : json_array();
    json_t *arguments = json_array();
    char *argument = NULL;
    size_t capacity = 0;
    while (getdelim(&argument, &capacity, '\0', file) > 0)
        json_push(&arguments, json_from_bytes(argument));
    if (!feof(file))
        json_drop(&arguments);
    free(argument);
    fclose(file);
    return arguments;
}

static json_t *mpi_name(void)
{
    char version[MPI_MAX_LIBRARY_VERSION_STRING] = "", name[MPI_NAME_SIZE];
    PMPI_Get_library_version(version, &(int){0});
    mpi_name_shorten(version, name);
    return json_from_bytes(name);
}

json_t *job_section(const struct job_facts *facts)
{
    json_t *job = json_object();
    json_put(&job, "ranks", json_integer(facts->ranks));
    json_put(&job, "command", command_line());
    json_put(&job, "mpi", mpi_name());
    json_put(&job, "pvarium", json_string(PACKAGE_VERSION));
    json_put(&job, "started", json_from_time(facts->started));
    json_put(&job, "spawned", json_boolean(facts->is_spawned));
    json_put(&job, "complete", json_boolean(facts->complete));
    return job;
}
