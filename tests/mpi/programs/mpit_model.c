/* mpit_model SEED: random call sequences against a model that updates every handle at each change.
 */
#include "mpit_test.h"

enum {
    WIDTH = 2,
    SESSIONS = 3,
    HANDLES = 12,
    STEPS = 60000
};

static uint64_t totals[WIDTH];
static double sums[WIDTH];
static struct pvarium_level levels[WIDTH];

static int read_totals(const struct pvarium_query *query, uint64_t *values)
{
    memcpy(values, totals, query->count * sizeof *values);
    return PVARIUM_OK;
}

static int width(const struct pvarium_query *query)
{
    (void)query;
    return WIDTH;
}

static const struct pvarium_row rows[] = {
    PVARIUM_PVAR(PVARIUM_COUNTER, "0", totals, NULL, "D."),
    PVARIUM_PVAR_ARRAY(PVARIUM_COUNTER | PVARIUM_STARTABLE | PVARIUM_NO_RESET, "1", totals, WIDTH,
                       NULL, "D."),
    PVARIUM_PVAR_ARRAY(PVARIUM_AGGREGATE | PVARIUM_STARTABLE, "2", sums, WIDTH, NULL, "D."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_AGGREGATE | PVARIUM_STARTABLE, "3", read_totals, width, NULL,
                          NULL, "D."),
    PVARIUM_PVAR_ARRAY(PVARIUM_HIGHWATERMARK, "4", levels, WIDTH, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_LOWWATERMARK | PVARIUM_CONTINUOUS, "5", levels, NULL, "D."),
    PVARIUM_PVAR_ARRAY(PVARIUM_LEVEL, "6", levels, WIDTH, NULL, "D."),
};
static const struct pvarium_table table = PVARIUM_TABLE("model", rows);

static const struct variable {
    int var_class, count;
    bool continuous, readonly, is_double;
} variables[] = {
    {MPI_T_PVAR_CLASS_COUNTER, 1, .continuous = true},
    {MPI_T_PVAR_CLASS_COUNTER, WIDTH, .readonly = true},
    {MPI_T_PVAR_CLASS_AGGREGATE, WIDTH, .is_double = true},
    {MPI_T_PVAR_CLASS_AGGREGATE, WIDTH, .continuous = false},
    {MPI_T_PVAR_CLASS_HIGHWATERMARK, WIDTH, .continuous = false},
    {MPI_T_PVAR_CLASS_LOWWATERMARK, 1, .continuous = true},
    {MPI_T_PVAR_CLASS_LEVEL, WIDTH, .continuous = true, .readonly = true},
};

static MPI_T_pvar_session sessions[SESSIONS];
static bool is_published;
static int successes;

static struct model {
    MPI_T_pvar_handle handle; /* stays when freed, to be tried as a stale one */
    const struct variable *variable;
    int session;
    bool is_open, is_withdrawn, running, has_begun;
    uint64_t values[WIDTH];
} models[HANDLES];

union buffer {
    uint64_t whole[WIDTH];
    double real[WIDTH];
};

enum operation {
    START,
    STOP,
    RESET,
    READ,
    WRITE,
    READRESET
};

static bool follows_levels(const struct variable *variable)
{
    return variable->var_class != MPI_T_PVAR_CLASS_COUNTER &&
           variable->var_class != MPI_T_PVAR_CLASS_AGGREGATE;
}

static void follow_levels(struct model *model)
{
    for (int i = 0; model->running && follows_levels(model->variable) && i < WIDTH; i++) {
        int var_class = model->variable->var_class;
        uint64_t level = levels[i].value;
        if (var_class == MPI_T_PVAR_CLASS_LEVEL ||
            (var_class == MPI_T_PVAR_CLASS_HIGHWATERMARK) == (level > model->values[i]))
            model->values[i] = level;
    }
}

static void reset(struct model *model)
{
    for (int i = 0; i < WIDTH; i++)
        model->values[i] = follows_levels(model->variable) ? levels[i].value : 0;
}

static void let_the_library_work(void)
{
    int element = random_below(WIDTH), amount = random_below(100);
    pvarium_add(&totals[element], amount);
    pvarium_add_double(&sums[element], amount);
    pvarium_level_set(&levels[element], random_below(1000));
    for (struct model *model = models; model < models + HANDLES; model++) {
        if (model->running && !follows_levels(model->variable))
            model->values[element] += amount;
        follow_levels(model);
    }
}

static int expected_code(const struct model *model, int session, enum operation operation)
{
    if (!model->is_open || model->session != session)
        return MPI_T_ERR_INVALID_HANDLE;
    if (operation <= STOP && model->variable->continuous)
        return MPI_T_ERR_PVAR_NO_STARTSTOP;
    if (operation > STOP && operation != READ && model->variable->readonly)
        return operation == READRESET ? MPI_T_ERR_PVAR_NO_ATOMIC : MPI_T_ERR_PVAR_NO_WRITE;
    return model->is_withdrawn ? MPI_T_ERR_INVALID_HANDLE : MPI_SUCCESS;
}

static void apply(struct model *model, enum operation operation, uint64_t written)
{
    if (operation == RESET || operation == READRESET || (operation == START && !model->has_begun))
        reset(model);
    for (int i = 0; operation == WRITE && i < WIDTH; i++)
        model->values[i] = written;
    model->has_begun |= operation == START || operation == WRITE;
    if (operation <= STOP)
        model->running = operation == START;
    follow_levels(model);
}

static int call(enum operation operation, int session, MPI_T_pvar_handle handle, void *buffer)
{
    if (operation <= RESET)
        return (operation == START  ? MPI_T_pvar_start
                : operation == STOP ? MPI_T_pvar_stop
                                    : MPI_T_pvar_reset)(sessions[session], handle);
    if (operation == WRITE)
        return MPI_T_pvar_write(sessions[session], handle, buffer);
    return (operation == READ ? MPI_T_pvar_read : MPI_T_pvar_readreset)(sessions[session], handle,
                                                                        buffer);
}

static void use_one(struct model *model, enum operation operation)
{
    int session = random_below(8) ? model->session : random_below(SESSIONS);
    int expected = expected_code(model, session, operation);
    uint64_t written = random_below(2000);
    bool is_double = model->is_open && model->variable->is_double;
    union buffer buffer = is_double ? (union buffer){.real = {(double)written, (double)written}}
                                    : (union buffer){{written, written}};
    assert_int_equal(call(operation, session, model->handle, &buffer), expected);
    if (expected != MPI_SUCCESS)
        return;
    for (int i = 0; (operation == READ || operation == READRESET) && i < model->variable->count;
         i++)
        assert_int_equal(is_double ? (uint64_t)buffer.real[i] : buffer.whole[i], model->values[i]);
    apply(model, operation, written);
    successes++;
}

static void use_all(int session, enum operation operation)
{
    int expected = operation > RESET ? MPI_T_ERR_INVALID_HANDLE : MPI_SUCCESS;
    for (struct model *model = models; operation <= RESET && model < models + HANDLES; model++) {
        int code = expected_code(model, session, operation);
        if (code == MPI_SUCCESS)
            apply(model, operation, 0);
        else if (code == MPI_T_ERR_INVALID_HANDLE && model->is_open && model->session == session)
            expected = operation == RESET ? MPI_T_ERR_PVAR_NO_WRITE : MPI_T_ERR_PVAR_NO_STARTSTOP;
    }
    assert_int_equal(call(operation, session, MPI_T_PVAR_ALL_HANDLES, &(union buffer){0}),
                     expected);
}

static void free_or_allocate(struct model *model)
{
    if (model->is_open) {
        OK(MPI_T_pvar_handle_free(sessions[model->session], &(MPI_T_pvar_handle){model->handle}));
        model->is_open = false;
        return;
    }
    int row = random_below(ARRAY_LENGTH(rows)), count;
    const struct variable *variable = &variables[row];
    *model = (struct model){.variable = variable,
                            .session = random_below(SESSIONS),
                            .is_open = is_published,
                            .running = variable->continuous};
    reset(model);
    assert_int_equal(MPI_T_pvar_handle_alloc(sessions[model->session],
                                             pvar_index(rows[row].name, variable->var_class), NULL,
                                             &model->handle, &count),
                     is_published ? MPI_SUCCESS : MPI_T_ERR_INVALID_INDEX);
    assert_int_equal(count, is_published ? variable->count : 0);
}

static void replace_session(int session)
{
    OK(MPI_T_pvar_session_free(&sessions[session]));
    sessions[session] = new_session();
    for (struct model *model = models; model < models + HANDLES; model++)
        model->is_open &= model->session != session;
}

static void withdraw_or_publish(void)
{
    if (is_published)
        pvarium_withdraw(&table);
    else
        publish(&table);
    is_published = !is_published;
    for (struct model *model = models; model < models + HANDLES; model++)
        model->is_withdrawn = true;
}

TEST(random_calls_equal_the_model)
{
    withdraw_or_publish();
    for (int session = 0; session < SESSIONS; session++)
        sessions[session] = new_session();
    for (int step = 0; step < STEPS; step++) {
        struct model *model = &models[random_below(HANDLES)];
        int dice = random_below(1000);
        if (dice < (is_published ? 1 : 100))
            withdraw_or_publish();
        else if (dice < 5)
            replace_session(random_below(SESSIONS));
        else if (dice < (model->is_open && !model->is_withdrawn ? 30 : 200))
            free_or_allocate(model);
        else if (dice < 400)
            let_the_library_work();
        else if (dice < 450)
            use_all(random_below(SESSIONS), random_below(READRESET + 1));
        else
            use_one(model, random_below(3) ? random_below(READRESET + 1) : READ);
    }
    assert_true(successes > STEPS / 10);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {WITH_MPIT(random_calls_equal_the_model)};
    random_state[0] = argc > 1 ? (unsigned short)strtol(argv[1], NULL, 10) : 0;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
