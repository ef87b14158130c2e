/* Every macro of pvarium.h, as C and as C++. It prints what publishing returns, and its counts. */
#include <pvarium.h>

#include <stdbool.h>
#include <stdio.h>

struct step {
    int serial;
    double sizes[2];
};

static uint64_t jobs;
static unsigned long long histogram[4];
static int state, mode;
static int64_t limit = 8;
static bool verbose;
static double work, ratio;
static char path[16];
static struct pvarium_timer timer;
static struct pvarium_level level;
static struct pvarium_double_level load;
static struct pvarium_event stepped;

static int read_peers(const struct pvarium_query *query, uint64_t *values)
{
    for (int i = 0; i < query->count; i++)
        values[i] = jobs;
    return PVARIUM_OK;
}

static int count_peers(const struct pvarium_query *query)
{
    return query->comm ? 2 : -1;
}

static int on_change(const struct pvarium_change *change)
{
    return change->integer == 13 ? PVARIUM_INVALID : PVARIUM_OK;
}

static const struct pvarium_item items[] = {{"off", 0}, {"on", 1}};
static const struct pvarium_enum switches = PVARIUM_ENUM("every_switch", items);
static const struct pvarium_field fields[] = {PVARIUM_FIELD(struct step, serial),
                                              PVARIUM_FIELD(struct step, sizes[1])};

static const struct pvarium_row rows[] = {
    PVARIUM_CATEGORY("every", NULL, "D."),
    PVARIUM_PVAR(PVARIUM_COUNTER | PVARIUM_NO_RESET, "every_jobs", &jobs, "jobs", "D."),
    PVARIUM_PVAR(PVARIUM_AGGREGATE, "every_work", &work, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_TIMER, "every_time", &timer, "seconds", "D."),
    PVARIUM_PVAR(PVARIUM_HIGHWATERMARK, "every_peak", &level, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_LOWWATERMARK, "every_load", &load, NULL, "D."),
    PVARIUM_PVAR_ARRAY(PVARIUM_COUNTER, "every_histogram", histogram, 4, NULL, "D."),
    PVARIUM_PVAR_ENUM("every_state", &state, &switches, "D."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_LEVEL, "every_one", read_peers, NULL, &jobs, NULL, "D."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_COUNTER | PVARIUM_PER_COMM, "every_peer", read_peers, count_peers,
                          NULL, NULL, "D."),
    PVARIUM_CVAR_INT(PVARIUM_SCOPE_LOCAL, "EVERY_LIMIT", &limit, 1, 64, on_change, "D."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_ALL_EQ | PVARIUM_BEFORE_INIT, "EVERY_VERBOSE", &verbose, NULL,
                      "D."),
    PVARIUM_CVAR_ENUM(PVARIUM_SCOPE_LOCAL, "EVERY_MODE", &mode, &switches, NULL, "D."),
    PVARIUM_CVAR_DOUBLE(PVARIUM_SCOPE_LOCAL, "EVERY_RATIO", &ratio, 0, 1.5, NULL, "D."),
    PVARIUM_CVAR_STRING(PVARIUM_SCOPE_LOCAL, "EVERY_PATH", path, NULL, "D."),
    PVARIUM_EVENT("every_step", &stepped, fields, "D."),
#ifdef EXTRA_ROW
    EXTRA_ROW,
#endif
};
static const struct pvarium_table table = PVARIUM_TABLE("every", rows);

static int status;

/* Before any initialiser of C++ has run, so the table must be a constant. */
__attribute__((constructor(101))) static void publish(void)
{
    status = pvarium_publish(&table, NULL, 0);
}

int main(void)
{
    struct step step = {1, {2, 3}};
    uint64_t began = pvarium_timer_begin(&timer);
    pvarium_add(&jobs, 2);
    pvarium_add(&histogram[1], 1);
    pvarium_level_set(&level, 3);
    pvarium_level_add(&level, -1);
    pvarium_double_level_set(&load, 0.5);
    pvarium_add_double(&work, pvarium_double_level_get(&load));
    pvarium_store(&state, pvarium_load(&items[1].value));
    pvarium_raise(&stepped, &step, PVARIUM_REQUIRE_NONE);
    pvarium_timer_end(&timer, began);
    pvarium_withdraw(&table);
    printf("status %d, %lu jobs, work %g, level %lu, limit %ld, ratio %g%s\n", status,
           pvarium_load(&jobs), work, level.value, limit, pvarium_load(&ratio),
           dlerror() ? ", dlerror" : "");
    return 0;
}
