#include "modules/dims/dims.h"
#include "mpit/client/catalog.h"
#include "profile/dump/json_values.h"
#include "profile/dump/variables.h"
#include "pvarium/command.h"
#include "pvarium/helper/common.h"
#include "pvarium/helper/tasks.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPTION_JSON = 256,
    OPTION_VERBOSE
};

struct dims_options {
    bool json, verbose;
    int nnodes, ndims;
    int *dims;
};

static void take_number(struct dims_options *options, unsigned position, const char *text)
{
    if (position == 0) {
        options->nnodes = command_parse_count("NNODES", text, INT_MAX);
    } else if (position == 1) {
        options->ndims = command_parse_count("NDIMS", text, COMMAND_MOST_DIMENSIONS);
        options->dims = memory_array((size_t)options->ndims + 1, sizeof(int));
    } else if (position - 2 < (unsigned)options->ndims) {
        options->dims[position - 2] = command_parse_count("DIM", text, INT_MAX);
    } else {
        command_fail(EXIT_USAGE, "more DIM values than NDIMS, which is %d", options->ndims);
    }
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct dims_options *options = state->input;
    if (key == OPTION_JSON)
        options->json = true;
    else if (key == OPTION_VERBOSE)
        options->verbose = true;
    else if (key == ARGP_KEY_ARG)
        take_number(options, state->arg_num, argument);
    else if (key == ARGP_KEY_END && state->arg_num < 2)
        argp_error(state, "give NNODES and NDIMS");
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"json", OPTION_JSON, NULL, 0, "print JSON", 0},
            {"verbose", OPTION_VERBOSE, NULL, 0, "trace the search on standard error", 0},
            {0},
        },
    .parser = parse_option,
    .args_doc = "NNODES NDIMS [DIM]...",
    .doc = "Print the best-balanced grid of NNODES nodes in NDIMS dimensions, and the pvars of the "
           "search. A DIM fixes its entry, unless it is 0.\v"
           "Example:\n"
           "  pvarium dims 5040 3 0 7",
};

/* Else getopt would call -1 an unknown option. */
static void refuse_negative_numbers(int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        if (argv[i][0] == '-' && strspn(argv[i] + 1, "0123456789") > 0)
            command_fail(EXIT_USAGE, "%s: %s", argv[i], dims_fault_text(DIMS_BAD_ARGUMENT));
}

/* Each is one number. */
struct started_pvar {
    struct described described;
    MPI_T_pvar_handle handle;
};

static void start_pvar(struct started_pvar *pvar, MPI_T_pvar_session session, int index)
{
    if (!catalog_describe(VARIABLE_PVAR, index, &pvar->described) ||
        PMPI_T_pvar_handle_alloc(session, index, NULL, &pvar->handle, &(int){0}) != MPI_SUCCESS ||
        (!pvar->described.is_continuous && PMPI_T_pvar_start(session, pvar->handle) != MPI_SUCCESS))
        command_fail(EXIT_FAILURE, "cannot start the DIMS pvars");
}

static json_t *finish_pvar(struct started_pvar *pvar, MPI_T_pvar_session session)
{
    uint64_t bits = helper_read_counter(session, pvar->handle);
    struct buffer reading = {0};
    translate_pvar(&reading, pvar->described.info.type, &bits, 1);
    json_t *json = json_from_variable(&pvar->described.variable);
    json_object_set_new(json, "value",
                        json_from_reading(reading_of(buffer_bytes(&reading)), false));
    buffer_clear(&reading);
    described_clear(&pvar->described);
    return json;
}

/* Fills options->dims, and returns the DIMS pvars of that one call. */
static json_t *measure_search(const struct dims_options *options)
{
    int category = -1, count = 0;
    PMPI_T_category_get_index("DIMS", &category);
    PMPI_T_category_get_info(category, NULL, NULL, NULL, NULL, NULL, &count, NULL);
    int *indices = memory_array((size_t)count, sizeof *indices);
    struct started_pvar *started = memory_array((size_t)count, sizeof *started);
    PMPI_T_category_get_pvars(category, count, indices);
    MPI_T_pvar_session session = helper_open_session();
    for (int i = 0; i < count; i++)
        start_pvar(&started[i], session, indices[i]);

    MPI_Dims_create(options->nnodes, options->ndims, options->dims);

    json_t *pvars = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(pvars, finish_pvar(&started[i], session));
    free(indices);
    free(started);
    return pvars;
}

static void print_text(const struct dims_options *options, const json_t *pvars)
{
    for (int i = 0; i < options->ndims; i++)
        printf("%s%d", i > 0 ? " x " : "", options->dims[i]);
    puts(options->ndims > 0 ? "" : "no dimensions");

    size_t index;
    const json_t *pvar;
    json_array_foreach(pvars, index, pvar) {
        const json_t *value = json_object_get(pvar, "value");
        printf("  %-17s", json_string_at(pvar, "name"));
        if (json_is_real(value))
            printf("%10.2f us\n", json_real_value(value) * 1e6);
        else
            printf("%10lld %s\n", json_integer_value(value), json_string_at(pvar, "unit"));
    }
}

static json_t *list_entries(const struct dims_options *options)
{
    json_t *entries = json_array();
    for (int i = 0; i < options->ndims; i++)
        json_array_append_new(entries, json_integer(options->dims[i]));
    return entries;
}

int dims_main(int argc, char **argv)
{
    struct dims_options options = {0};
    refuse_negative_numbers(argc, argv);
    command_parse(&parser, 0, argc, argv, &options);
    enum dims_fault fault =
        dims_pose(options.nnodes, options.ndims, options.dims, &(struct dims_problem){0});
    if (fault != DIMS_OK)
        command_fail(EXIT_FAILURE, "no grid of %d nodes: %s", options.nnodes,
                     dims_fault_text(fault));

    /* Our own search needs no MPI_Init. */
    command_set_variable("PVARIUM_DIMS_ENGINE", "own");
    if (options.verbose)
        command_set_variable("PVARIUM_DIMS_VERBOSE", "true");
    helper_open_mpit();

    json_t *given = list_entries(&options);
    json_t *pvars = measure_search(&options);
    if (options.json)
        command_print_json(json_pack("{s:s, s:i, s:O, s:o, s:O}", "schema", "pvarium-dims/1",
                                     "nnodes", options.nnodes, "given", given, "dims",
                                     list_entries(&options), "pvars", pvars));
    else
        print_text(&options, pvars);
    json_decref(given);
    json_decref(pvars);
    free(options.dims);
    PMPI_T_finalize();
    return EXIT_SUCCESS;
}
