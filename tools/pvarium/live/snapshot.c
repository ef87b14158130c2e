#include "common/log.h"
#include "common/older_dumps.h"
#include "common/outfile.h"
#include "common/outname.h"
#include "common/value.h"
#include "profile/dump/dump_file.h"
#include "profile/dump/json_values.h"
#include "pvarium/command.h"
#include "pvarium/live/chosen_job.h"
#include "pvarium/lookups.h"
#include "views/live/live_dump.h"

#include <stdlib.h>

enum {
    OPTION_ALL = 256,
    OPTION_PER_RANK
};

struct snapshot_options {
    struct job_choice choice;
    const char *output;
    bool all, per_rank;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct snapshot_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->choice;
        return 0;
    case 'o':
        if (value_is_blank(argument))
            argp_error(state, "the output file needs a name");
        options->output = argument;
        return 0;
    case OPTION_ALL:
        options->all = true;
        return 0;
    case OPTION_PER_RANK:
        options->per_rank = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"output", 'o', "FILE", 0, "write the dump to FILE, not to standard output", 0},
            {"all", OPTION_ALL, NULL, 0, "also dump the zero pvars of functions and algorithms", 0},
            {"per-rank", OPTION_PER_RANK, NULL, 0, "keep each rank's values, however large the job",
             0},
            {0},
        },
    .parser = parse_option,
    .doc =
        "Dump the running job as it is now or, if none runs, the newest dead one as it last was.\v"
        "Example:\n"
        "  pvarium snapshot -o job.json",
    .children = (const struct argp_child[]){{.argp = &job_choice_parser}, {0}},
};

static void write_snapshot(const char *path, const char *document, size_t size)
{
    char kept[PATH_MAX];
    struct older_dumps older = {.kept = TEXT_IN(kept)};
    int error = outname_is_generic(path) || !older_dump_is_snapshot(path)
                    ? older_dumps_succeed(&older, path, document, size)
                    : outfile_write(path, document, size);
    if (older.kept.length > 0)
        log_message("kept another dump as %s", kept);
    if (error)
        command_fail(EXIT_FAILURE, "cannot write %.1000s: %s", path, strerror(error));
}

int main(int argc, char **argv)
{
    struct snapshot_options options = {.choice.may_be_dead = true, .output = "-"};
    command_parse(&parser, 0, argc, argv, &options);
    struct live_job job;
    chosen_job_open(&options.choice, &job);
    json_t *dump = live_dump(&job, (struct live_selection){.keeps_zeros = options.all,
                                                           .may_condense = !options.per_rank,
                                                           .lookups = &local_lookups});
    chosen_job_tell_limits(&job);
    size_t size;
    char *document = dump_file_content(dump, options.output, &size);
    write_snapshot(options.output, document, size);
    free(document);
    json_decref(dump);
    live_job_close(&job);
    return command_finish(EXIT_SUCCESS);
}
