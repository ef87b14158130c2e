#include "common/scheduler.h"

#include "common/array.h"
#include "common/value.h"

/* Flux is first, since it often runs many jobs inside one of another scheduler's. */
static const struct {
    const char *job, *part; /* the second tells apart those that share the first */
} variables[] = {{"FLUX_JOB_ID", NULL},
                 {"SLURM_JOB_ID", "SLURM_STEP_ID"},
                 {"PBS_JOBID", NULL},
                 {"LSB_JOBID", "LSB_JOBINDEX"}};

static const char *setting(const char *variable)
{
    const char *value = variable ? getenv(variable) : NULL;
    return value && !value_is_blank(value) ? value : NULL;
}

bool scheduler_append_job_id(struct text *id)
{
    /* Flux's ids begin with this letter, and its commands take a plain f for it. */
    static const char hooked_f[] = "\xc6\x92";
    for (int i = 0; i < ARRAY_LENGTH(variables); i++) {
        const char *job = setting(variables[i].job), *part = setting(variables[i].part);
        if (!job)
            continue;
        if (text_begins_with(job, hooked_f))
            text_append(id, "f%.63s", job + strlen(hooked_f));
        else
            text_append(id, "%.64s", job);
        if (part)
            text_append(id, ".%.16s", part);
        return true;
    }
    return false;
}

void scheduler_append_account(struct text *account)
{
    static const char *const names[] = {"SLURM_JOB_ACCOUNT", "PBS_ACCOUNT", "LSB_PROJECT_NAME"};
    const char *value = NULL;
    for (int i = 0; !value && i < ARRAY_LENGTH(names); i++)
        value = setting(names[i]);
    text_append(account, "%s", value ? value : "");
}

static int number_in(const char *variable)
{
    int number;
    return setting(variable) && value_parse_int(setting(variable), &number) && number > 0 ? number
                                                                                          : 0;
}

int scheduler_cores_per_rank(void)
{
    return number_in("SLURM_CPUS_PER_TASK");
}

bool scheduler_is_on_one_host(int ranks)
{
    return ranks == 1 || number_in("MPI_LOCALNRANKS") == ranks ||
           number_in("OMPI_COMM_WORLD_LOCAL_SIZE") == ranks ||
           number_in("SLURM_JOB_NUM_NODES") == 1;
}

int scheduler_launched_ranks(void)
{
    int ranks = number_in("OMPI_COMM_WORLD_SIZE");
    return ranks > 0 ? ranks : number_in("PMI_SIZE");
}

/* Slurm's is last, since the other launchers run inside its jobs. */
int scheduler_rank(void)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMI_ID", "PMIX_RANK",
                                        "SLURM_PROCID"};
    int rank;
    for (int i = 0; i < ARRAY_LENGTH(names); i++)
        if (setting(names[i]) && value_parse_int(setting(names[i]), &rank) && rank >= 0)
            return rank;
    return 0;
}
