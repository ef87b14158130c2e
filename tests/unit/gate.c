/* A gate closes only once its users have left, by either way in. */
#include "registry/gate.h"

#include "unit.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

static struct gate gate;
static _Atomic bool has_closed;

/* From within `own`, if that is not NULL. */
static void *close_gate(void *own)
{
    bool is_inside = own && gate_enter(own, ((struct gate *)own)->era);
    gate_close(&gate);
    has_closed = true;
    if (is_inside)
        gate_leave(own);
    return NULL;
}

static void check_closing_waits(bool (*enter)(struct gate *, unsigned),
                                void (*leave)(struct gate *), struct gate *closers_own)
{
    has_closed = false;
    gate_open(&gate);
    unsigned era = gate.era;
    assert_true(enter(&gate, era));

    pthread_t closer;
    pthread_create(&closer, NULL, close_gate, closers_own);
    while (gate_is_open(&gate))
        sched_yield();
    usleep(20000);
    assert_false(has_closed);
    leave(&gate);
    pthread_join(closer, NULL);

    assert_false(enter(&gate, era));
    gate_open(&gate);
    assert_false(enter(&gate, era));
    assert_int_equal(gates_entered.count, 0);
}

TEST(closing_waits_for_a_user)
{
    check_closing_waits(gate_enter, gate_leave, NULL);
}

TEST(closing_waits_for_the_seat)
{
    check_closing_waits(gate_take_seat, gate_leave_seat, NULL);
}

TEST(closing_from_a_callback_waits_for_the_other_users)
{
    static struct gate other;
    gate_open(&other);
    check_closing_waits(gate_enter, gate_leave, &other);
    check_closing_waits(gate_enter, gate_leave, &gate);
}

TEST(two_users_that_both_close_do_not_wait_for_each_other)
{
    gate_open(&gate);
    assert_true(gate_enter(&gate, gate.era));
    pthread_t closer;
    pthread_create(&closer, NULL, close_gate, &gate);
    while (gate_is_open(&gate))
        sched_yield();
    gate_close(&gate);
    gate_leave(&gate);
    pthread_join(closer, NULL);
    assert_int_equal(gate.users + gate.closers, 0);
}

TEST(the_seat_holds_one_and_keeps_no_other_user_out)
{
    gate_open(&gate);
    assert_true(gate_take_seat(&gate, gate.era));
    assert_false(gate_take_seat(&gate, gate.era));
    assert_true(gate_enter(&gate, gate.era));
    gate_leave(&gate);
    gate_leave_seat(&gate);
    assert_int_equal(gates_entered.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closing_waits_for_a_user),
        cmocka_unit_test(closing_waits_for_the_seat),
        cmocka_unit_test(closing_from_a_callback_waits_for_the_other_users),
        cmocka_unit_test(two_users_that_both_close_do_not_wait_for_each_other),
        cmocka_unit_test(the_seat_holds_one_and_keeps_no_other_user_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
