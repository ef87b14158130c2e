#include "modules/calls/counters.h"
#include "record/record.h"

#include "mpi/mode.h"
#include "mpit/registry/labels.h"
#include "mpit/registry/registry.h"

#include <stdlib.h>

_Static_assert((int)COUNTED_FUNCTIONS < ACTIVITY_BY_CLOCK,
               "an activity has no room for the functions");

IN_RECORD_FIRST struct call_counters call_counters;

static const struct function {
    char name[40];
    enum family family;
    enum bytes_meaning bytes;
} functions[COUNTED_FUNCTIONS] = {
#define COUNTED(symbol, name, family, bytes, ...) {"MPI_" #name, family, bytes},
#include "modules/calls/functions.def"
#undef COUNTED
};

#define CATEGORY(name, description) PVARIUM_CATEGORY(name, "pvarium_traffic", description)
static const struct pvarium_row categories[FAMILIES] = {
    [FAMILY_P2P] = CATEGORY("pvarium_p2p", "Sends and receives."),
    [FAMILY_COMPLETION] = CATEGORY("pvarium_completion", "Waits, tests and probes."),
    [FAMILY_COLLECTIVES] = CATEGORY("pvarium_collectives", "Collective communication."),
    [FAMILY_RMA] = CATEGORY("pvarium_rma", "One-sided calls and their synchronisation."),
    [FAMILY_IO] = CATEGORY("pvarium_io", "MPI-IO."),
    [FAMILY_SETUP] = CATEGORY("pvarium_setup", "The making of communicators and windows."),
};

static const char *const bytes_meanings[BYTES_MEANINGS] = {
    [BYTES_SENT] = "Bytes sent by",
    [BYTES_RECEIVED] = "Bytes that arrived in",
    [BYTES_POSTED] = "Bytes that arrived in the completed requests of",
    [BYTES_STARTED] = "Bytes of the persistent sends and collectives started by",
    [BYTES_SHARED... BYTES_SHARED_LIST] = "Bytes of this rank's own share in",
    [BYTES_ACCESSED] = "Bytes moved to or from the target by",
    [BYTES_WRITTEN] = "Bytes to be written by",
    [BYTES_READ] = "Bytes read by",
};

enum {
    MOST_ROWS = FAMILIES + 3 * COUNTED_FUNCTIONS,
    TEXT_PER_ROW = 160
};

struct builder {
    size_t row_count;
    struct pvarium_row rows[MOST_ROWS];
    char *next_text;
    char texts[MOST_ROWS * TEXT_PER_ROW];
};

/* Not printf, which would take longer than all the rest of pvarium's start. */
static char *join(struct builder *builder, const char *first, const char *second, const char *third,
                  const char *fourth)
{
    char *joined = builder->next_text;
    builder->next_text = stpcpy(stpcpy(stpcpy(stpcpy(joined, first), second), third), fourth) + 1;
    return joined;
}

static void add_pvar(struct builder *builder, struct pvarium_row row, const char *function)
{
    char *name = join(builder, "mpi_", function, "_", row.name);
    name[strlen("mpi_")] = (char)(function[0] - 'A' + 'a'); /* tolower follows the locale */
    row.name = name;
    row.description = join(builder, row.description, " MPI_", function, ".");
    builder->rows[builder->row_count++] = row;
}

int counters_prepare_timer(const struct pvarium_query *query)
{
    (void)query;
    traffic_note_timer();
    traffic_watch();
    return 1;
}

#define ADD_PVAR(...)                                                                              \
    add_pvar(builder, (struct pvarium_row)__VA_ARGS__, function->name + strlen("MPI_"))

static void add_function(struct builder *builder, const struct function *function,
                         struct function_counters *counters)
{
    ADD_PVAR(PVARIUM_PVAR(PVARIUM_COUNTER, "calls", &counters->calls, "calls", "Calls of"));
    const char *meaning = bytes_meanings[function->bytes];
    if (meaning)
        ADD_PVAR(PVARIUM_PVAR(PVARIUM_AGGREGATE, "bytes", &counters->bytes, "bytes", meaning));
    ADD_PVAR(CALL_TIMER_PVAR("time", &counters->time, "Time in"));
}

/* Readers of the record find a function by the place of its pvar of calls. */
enum pvarium_status counters_publish(struct text *error)
{
    struct builder *builder = malloc(sizeof *builder);
    if (!builder) {
        text_append(error, "the pvars of MPI's functions: out of memory");
        return PVARIUM_NO_MEMORY;
    }
    builder->row_count = 0;
    builder->next_text = builder->texts;
    for (int i = 0; i < COUNTED_FUNCTIONS; i++) {
        if (i == 0 || functions[i].family != functions[i - 1].family)
            builder->rows[builder->row_count++] = categories[functions[i].family];
        add_function(builder, &functions[i], &call_counters.of[i]);
    }
    static struct pvarium_table table; /* its address must last */
    table = (struct pvarium_table)PVARIUM_TABLE_OF(OWN_PROVIDER, builder->rows, builder->row_count);
    enum pvarium_status status = registry_publish(&table, error);
    free(builder);
    return status;
}

const char *counters_name_of(enum counted_function function)
{
    return functions[function].name;
}

bool counters_have_collective_calls(void)
{
    for (int i = 0; i < COUNTED_FUNCTIONS; i++)
        if (functions[i].family > FAMILY_COMPLETION && pvarium_load(&call_counters.of[i].calls) > 0)
            return true;
    return false;
}

static bool is_nonblocking_collective(const struct function *function)
{
    const char *name = function->name + strlen("MPI_");
    if (function->family == FAMILY_COLLECTIVES)
        return name[0] == 'I' || function->bytes == NO_BYTES_MAKES_OBJECT;
    return text_begins_with(name, "Comm_idup") ||
           (text_begins_with(name, "File_i") && strstr(name, "_all"));
}

bool counters_have_nonblocking_collectives(void)
{
    for (int i = 0; i < COUNTED_FUNCTIONS; i++)
        if (pvarium_load(&call_counters.of[i].calls) > 0 &&
            is_nonblocking_collective(&functions[i]))
            return true;
    return false;
}
