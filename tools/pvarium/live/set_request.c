#include "pvarium/live/set_request.h"

#include "common/array.h"
#include "common/nearest.h"
#include "common/runtime_names.h"
#include "mpit/registry/labels.h"
#include "profile/dump/json_values.h"
#include "pvarium/command.h"
#include "pvarium/cvar_check.h"
#include "pvarium/launch.h"
#include "pvarium/live/chosen_job.h"

#include <stdlib.h>

static const struct variable *find_cvar(struct live_job *job, const char *name)
{
    ARRAY_FOR_EACH(rank, job->ranks, job->count)
        for (int i = 0; i < rank->count; i++)
            if (variable_is_cvar(rank->items[i].variable) &&
                strcmp(rank->items[i].variable->name, name) == 0)
                return rank->items[i].variable;

    struct nearest nearest = {.typed = name};
    live_job_offer_names(job, false, &nearest);
    chosen_job_tell_faults(job);
    if (!nearest.name[0])
        command_fail(EXIT_FAILURE, "job %s has no list of cvars that can be read", job->id);
    command_fail(EXIT_USAGE, "job %s has no cvar %s%s", job->id, name,
                 nearest_suggest(&nearest).text);
}

static void require_writable(const struct variable *cvar)
{
    const char *name = cvar->name, *bind = cvar->bind;
    if (strcmp(cvar->scope, "readonly") == 0)
        command_fail(EXIT_USAGE, "%s is read-only", name);
    if (strstr(cvar->description, LABEL_FIXED))
        command_fail(EXIT_USAGE, "%s cannot be set after MPI_Init", name);
    if (strcmp(bind, "none") != 0 && strcmp(bind, "communicator") != 0)
        command_fail(EXIT_USAGE, "%s belongs to a %s, which only the program can name", name, bind);
}

/* MPI_T does not say which words MPICH takes for a number, so the helper tries it. */
static void ask_pmpi(const struct live_job *job, char *argument, struct spelling *spelling)
{
    char runtime[NAME_MAX];
    runtime_name_of(job->facts.mpi, &TEXT_IN(runtime));
    if (!launch_prefer_runtime(runtime))
        command_fail(EXIT_USAGE,
                     "job %s runs on %s, whose words this pvarium does not know: give a number",
                     job->id, job->facts.mpi);
    FILE *answer = launch_ask_helper("number", 1, &argument);
    if (!fgets(spelling->number, sizeof spelling->number, answer))
        command_fail(EXIT_FAILURE, "the helper gave no number for %.200s", argument);
    fclose(answer);
}

struct request set_request_make(struct live_job *job, char *argument)
{
    struct assignment typed = assignment_parse("set", argument);
    const struct variable *cvar = find_cvar(job, typed.name);
    require_writable(cvar);
    struct spelling spelling = cvar_check(job->facts.mpi, cvar, typed.value);
    if (spelling.is_for_mpi_to_judge)
        ask_pmpi(job, argument, &spelling);

    struct request request = {0};
    struct text name = TEXT_IN(request.name), value = TEXT_IN(request.value);
    text_append(&name, "%s", typed.name);
    text_append(&value, "%s", spelling.number[0] ? spelling.number : typed.value);
    if (!text_fits(&name) || !text_fits(&value))
        command_fail(EXIT_USAGE, "set takes names of at most %zu bytes and values of at most %zu",
                     name.size - 1, value.size - 1);
    json_t *as_text = json_string(request.value);
    if (!as_text)
        command_fail(EXIT_USAGE, "the value for %s is not UTF-8", typed.name);
    json_decref(as_text);
    return request;
}
