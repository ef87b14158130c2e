/* Fails each allocation in turn, alone and with all that follow it. The linker leads them here. */
#include "common/array.h"
#include "common/keymap.h"
#include "common/rankmap/rankmap.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/handles.h"
#include "mpit/registry/pvar_view.h"
#include "mpit/registry/registry.h"
#include "mpit/registry/stand_in.h"
#include "random_groups.h"

#include <stdio.h>

static struct {
    int to_come; /* until the one that fails, or 0 for none */
    bool is_for_good, has_failed;
} plan;

static bool must_fail(void)
{
    bool fails = plan.has_failed ? plan.is_for_good : plan.to_come > 0 && --plan.to_come == 0;
    plan.has_failed |= fails;
    return fails;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define STARVED(name, parameters, arguments)                                                       \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return must_fail() ? NULL : __real_##name arguments;                                       \
    }

STARVED(malloc, (size_t size), (size))
STARVED(calloc, (size_t count, size_t size), (count, size))
STARVED(reallocarray, (void *items, size_t count, size_t size), (items, count, size))
STARVED(strdup, (const char *string), (string))
STARVED(tsearch, (const void *key, void **root, int (*compare)(const void *, const void *)),
        (key, root, compare))

int __wrap_asprintf(char **text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = must_fail() ? -1 : vasprintf(text, format, arguments);
    va_end(arguments);
    return length;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Whether an allocation has failed. All succeed from now on. */
static bool end_plan(void)
{
    bool has_failed = plan.has_failed;
    plan = (__typeof__(plan)){0};
    return has_failed;
}

/* `attempt` checks its outcome and returns end_plan(). Gives the number of its allocations. */
static int sweep(bool (*attempt)(void))
{
    for (int nth = 1;; nth++) {
        for (int is_for_good = 0; is_for_good < 2; is_for_good++) {
            plan = (__typeof__(plan)){.to_come = nth, .is_for_good = is_for_good};
            if (!attempt())
                return nth - 1;
        }
    }
}

struct record {
    int first;
    double second;
};

static uint64_t counts[3];
static int mode;
static bool is_on;
static char word[8];
static struct pvarium_timer timer;
static struct pvarium_level levels[3];
static struct pvarium_event event;
static const struct pvarium_item items[] = {{"a", 0}, {"b", 1}, {"c", 5}};
static const struct pvarium_enum modes = PVARIUM_ENUM("modes", items);
static const struct pvarium_field fields[] = {PVARIUM_FIELD(struct record, first),
                                              PVARIUM_FIELD(struct record, second)};

static int read_total(const struct pvarium_query *query, uint64_t *total)
{
    (void)query;
    *total = counts[0];
    return PVARIUM_OK;
}

static const struct pvarium_row rows[] = {
    PVARIUM_CVAR_ENUM(PVARIUM_SCOPE_LOCAL, "MODE", &mode, &modes, NULL, "D."),
    PVARIUM_CVAR_BOOL(PVARIUM_SCOPE_LOCAL, "ON", &is_on, NULL, "D."),
    PVARIUM_CVAR_STRING(PVARIUM_SCOPE_LOCAL, "WORD", word, NULL, "D."),
    PVARIUM_CATEGORY("top", NULL, "D."),
    PVARIUM_PVAR_ARRAY(PVARIUM_COUNTER, "counts", counts, 3, NULL, "D."),
    PVARIUM_PVAR(PVARIUM_TIMER, "time", &timer, NULL, "D."),
    PVARIUM_PVAR_ARRAY(PVARIUM_HIGHWATERMARK, "peaks", levels, 3, NULL, "D."),
    PVARIUM_PVAR_CALLBACK(PVARIUM_COUNTER, "total", read_total, NULL, NULL, NULL, "D."),
    PVARIUM_EVENT("event", &event, fields, "D."),
};
static const struct pvarium_table table = PVARIUM_TABLE("lib", rows);

static enum pvarium_status set_without_memory(size_t row, struct pvarium_change change)
{
    struct stand_in room;
    plan = (__typeof__(plan)){.to_come = 1};
    struct registry_entry *cvar = stand_in_unless_published(&table, row, &room);
    enum pvarium_status status = cvar_set(cvar, cvar->refcount.generation, change);
    assert_false(end_plan());
    return status;
}

TEST(cvars_that_are_not_published_can_be_set)
{
    assert_int_equal(set_without_memory(0, (struct pvarium_change){.integer = 5}), PVARIUM_OK);
    assert_int_equal(set_without_memory(0, (struct pvarium_change){.integer = 2}), PVARIUM_INVALID);
    assert_int_equal(set_without_memory(1, (struct pvarium_change){.integer = 1}), PVARIUM_OK);
    assert_int_equal(set_without_memory(2, (struct pvarium_change){.string = "w"}), PVARIUM_OK);
    assert_true(mode == 5 && is_on && strcmp(word, "w") == 0);
}

static bool publish_all_or_nothing(void)
{
    int before[ENTRY_KINDS];
    for (int kind = 0; kind < ENTRY_KINDS; kind++)
        before[kind] = registry_count(kind);
    char error[200] = "";
    enum pvarium_status status = registry_publish(&table, &TEXT_IN(error));
    bool has_failed = end_plan();
    assert_int_equal(status, has_failed ? PVARIUM_NO_MEMORY : PVARIUM_OK);
    if (!has_failed)
        return false;
    assert_non_null(strstr(error, "out of memory"));
    for (int kind = 0; kind < ENTRY_KINDS; kind++)
        assert_int_equal(registry_count(kind), before[kind]);
    assert_null(registry_provider_of(&table));
    assert_true(!timer.watch_.link && !levels[2].high_.link && !event.watch_.link);
    return true;
}

TEST(a_table_is_published_whole_or_not_at_all)
{
    assert_in_range(sweep(publish_all_or_nothing), 70, 200);
    registry_withdraw(&table);
    assert_in_range(sweep(publish_all_or_nothing), 50, 200);
    assert_int_equal(registry_count(ENTRY_PVAR), 4);
}

static struct registry_entry *viewed;

static bool view_rightly_or_not_at_all(void)
{
    struct pvar_view view;
    enum pvarium_status status = pvar_view_open(&view, viewed, (struct pvar_view_options){0});
    bool has_failed = end_plan();
    assert_int_equal(status, has_failed ? PVARIUM_NO_MEMORY : PVARIUM_OK);
    if (!has_failed)
        pvar_view_close(&view);
    assert_true(timer.watch_.watchers == 0 && levels[0].high_.watchers == 0);
    return has_failed;
}

TEST(a_view_that_fails_watches_nothing)
{
    for (int i = 0; i < registry_count(ENTRY_PVAR); i++) {
        viewed = registry_entry(ENTRY_PVAR, i);
        assert_true(sweep(view_rightly_or_not_at_all) > 0);
    }
}

TEST(tables_of_handles_and_keys_keep_what_they_have)
{
    static struct handle_table handles;
    static struct keymap map;
    static uintptr_t tokens[3 * HANDLE_CHUNK_SLOTS];
    int failures = 0;
    for (int i = 0; i < ARRAY_LENGTH(tokens); i++) {
        plan.to_come = 1;
        tokens[i] = handle_open(&handles, 1, &tokens[i]);
        assert_int_equal(tokens[i] == 0, end_plan());
        failures += tokens[i] == 0;
        if (tokens[i] == 0)
            tokens[i] = handle_open(&handles, 1, &tokens[i]);
        plan.to_come = 1;
        assert_false(keymap_put(&map, i, &tokens[i]));
        assert_true(end_plan() && !keymap_find(&map, i) && keymap_put(&map, i, &tokens[i]));
    }
    assert_int_equal(failures, 3);
    for (int i = 0; i < ARRAY_LENGTH(tokens); i++) {
        assert_ptr_equal(handle_find(&handles, 1, tokens[i]), &tokens[i]);
        assert_ptr_equal(keymap_find(&map, i), &tokens[i]);
    }
}

enum {
    WORLD_SIZE = 500
};

static int members[WORLD_SIZE], member_count;
static unsigned forms_seen;

static bool map_rightly_or_not_at_all(void)
{
    struct rankmap *world, *map = NULL;
    enum rankmap_status status = rankmap_create_strided(0, 1, WORLD_SIZE, &world);
    if (world)
        status = rankmap_include(world, member_count, members, &map);
    bool has_failed = end_plan();
    assert_int_equal(status, has_failed ? RANKMAP_NO_MEMORY : RANKMAP_OK);
    assert_int_equal(map == NULL, has_failed);
    for (int rank = 0; map && rank < member_count; rank++)
        assert_int_equal(rankmap_to_world(map, rank), members[rank]);
    forms_seen |= map ? 1U << rankmap_form(map) : 0;
    rankmap_destroy(map);
    rankmap_destroy(world);
    return has_failed;
}

TEST(a_rank_map_of_any_form_is_right_or_absent)
{
    for (int round = 0; round < 100; round++) {
        member_count = random_group(WORLD_SIZE, members);
        assert_true(sweep(map_rightly_or_not_at_all) > 1);
    }
    assert_int_equal(forms_seen, (1U << RANKMAP_FORMS) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cvars_that_are_not_published_can_be_set),
        cmocka_unit_test(a_table_is_published_whole_or_not_at_all),
        cmocka_unit_test(a_view_that_fails_watches_nothing),
        cmocka_unit_test(tables_of_handles_and_keys_keep_what_they_have),
        cmocka_unit_test(a_rank_map_of_any_form_is_right_or_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
