/* Threads race in what claims to be thread-safe. ThreadSanitizer makes the most of this. */
#include "common/array.h"
#include "common/keymap.h"
#include "modules/peers/peers.h"
#include "mpit/registry/cvar.h"
#include "mpit/registry/handles.h"
#include "mpit/registry/pvar_view.h"
#include "mpit/registry/registry.h"
#include "unit.h"

#include <pthread.h>
#include <sched.h>

enum {
    THREADS = 4,
    ROUNDS = 2000,
    KEYS = 300
};

/* cmocka's assertions are for the main thread alone. */
static _Atomic int errors, encounters;
static _Atomic bool is_over;

static void *repeat(void *step)
{
    for (unsigned round = 0; !is_over; round++) {
        (*(void (**)(unsigned))step)(round);
        if (round % 8 == 0)
            sched_yield();
    }
    return NULL;
}

/* Runs `owner` beside several of `user`, until they have often found what it puts up. */
static void race(void (*owner)(unsigned round), void (*user)(unsigned round))
{
    pthread_t threads[THREADS - 1];
    errors = encounters = 0;
    is_over = false;
    for (int i = 0; i < ARRAY_LENGTH(threads); i++)
        pthread_create(&threads[i], NULL, repeat, &user);
    for (unsigned round = 0; round < ROUNDS || encounters < ROUNDS; round++)
        owner(round);
    is_over = true;
    for (int i = 0; i < ARRAY_LENGTH(threads); i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(errors, 0);
}

static struct refcount refcount;
static unsigned guarded; /* plain, so that the refcount alone orders its uses */

static void reopen_refcount(unsigned round)
{
    refcount_close(&refcount);
    guarded = refcount.generation + 1;
    refcount_open(&refcount);
    if (round % 8 == 0)
        sched_yield();
}

static void use_refcount(unsigned round)
{
    unsigned generation = refcount.generation;
    if (!(round % 2 ? refcount_enter : refcount_take_seat)(&refcount, generation))
        return;
    errors += guarded != generation;
    encounters++;
    (round % 2 ? refcount_leave : refcount_leave_seat)(&refcount);
}

TEST(a_refcount_keeps_users_from_its_owner)
{
    race(reopen_refcount, use_refcount);
}

static struct keymap map;
static struct handle_table handles;
static _Atomic uintptr_t tokens[KEYS];

static void churn_keys(unsigned round)
{
    unsigned gone = round % KEYS, fresh = (round + KEYS / 2) % KEYS;
    keymap_take(&map, gone);
    keymap_put(&map, fresh, (void *)&tokens[fresh]);
    if (handle_find(&handles, 1, tokens[gone]))
        handle_close(&handles, tokens[gone]);
    tokens[fresh] = handle_open(&handles, 1, (void *)&tokens[fresh]);
}

static void find_keys(unsigned round)
{
    unsigned key = round * 7 % KEYS;
    void *by_key = keymap_find(&map, key), *by_token = handle_find(&handles, 1, tokens[key]);
    errors += (by_key && by_key != &tokens[key]) + (by_token && by_token != &tokens[key]);
    encounters += by_key && by_token;
}

TEST(a_reader_never_gets_another_keys_value)
{
    race(churn_keys, find_keys);
}

struct library {
    struct pvarium_level level;
    char word[8];
};

/* Its storage is freed at once, so a late user shows as a race or a wrong value. */
static void come_and_go(unsigned round)
{
    struct library *library = calloc(1, sizeof *library);
    const struct pvarium_row rows[] = {
        PVARIUM_PVAR(PVARIUM_HIGHWATERMARK, "peak", &library->level, NULL, "D."),
        PVARIUM_CVAR_STRING(PVARIUM_SCOPE_LOCAL, "WORD", library->word, NULL, "D.")};
    const struct pvarium_table table = PVARIUM_TABLE("lib", rows);
    errors += registry_publish(&table, &(struct text){0}) != PVARIUM_OK;
    pvarium_level_set(&library->level, round % 10);
    sched_yield();
    pvarium_level_add(&library->level, 1);
    registry_withdraw(&table);
    memset(library, 'x', sizeof *library);
    free(library);
}

static void use_library(unsigned round)
{
    struct registry_entry *pvar = registry_find(ENTRY_PVAR, "peak", PVARIUM_HIGHWATERMARK);
    struct registry_entry *cvar = registry_find(ENTRY_CVAR, "WORD", 0);
    char word[8] = "";
    if (cvar &&
        cvar_write(cvar, cvar->refcount.generation, round % 2 ? "odd" : "even") == PVARIUM_OK)
        cvar_read(cvar, cvar->refcount.generation, word);
    errors += word[0] && strcmp(word, "odd") != 0 && strcmp(word, "even") != 0;

    struct pvar_view view;
    uint64_t peak = 0;
    if (!pvar || pvar_view_open(&view, pvar, (struct pvar_view_options){0}) != PVARIUM_OK)
        return;
    encounters += pvar_view_read(&view, &peak) == PVARIUM_OK;
    errors += peak > 10;
    pvar_view_close(&view);
}

TEST(libraries_come_and_go_under_their_tools)
{
    race(come_and_go, use_library);
}

static void send_to_a_peer(unsigned round)
{
    peer_count(true, peer_of((int)(round % KEYS)), FLOW_SENT, 3);
    errors += !peer_has_traffic((int)(round % KEYS));
    encounters++;
}

TEST(no_count_of_a_peer_is_lost)
{
    race(send_to_a_peer, send_to_a_peer);
    uint64_t bytes = 0;
    for (int rank = 0; rank < KEYS; rank++)
        bytes += peer_if_known(rank)->flows[FLOW_SENT].bytes;
    assert_int_equal(bytes, 3ULL * encounters);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refcount_keeps_users_from_its_owner),
        cmocka_unit_test(a_reader_never_gets_another_keys_value),
        cmocka_unit_test(libraries_come_and_go_under_their_tools),
        cmocka_unit_test(no_count_of_a_peer_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
