/* A gate closes only once its users have left, by either way in. */
#include "registry/gate.h"

#include "unit.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

static struct gate gate;
static _Atomic bool has_closed;

static void *close_gate(void *unused)
{
    gate_close(&gate);
    has_closed = true;
    return unused;
}

static void check_closing_waits(bool (*enter)(struct gate *, unsigned),
                                void (*leave)(struct gate *))
{
    has_closed = false;
    gate_open(&gate);
    unsigned era = gate.era;
    assert_true(enter(&gate, era));

    pthread_t closer;
    pthread_create(&closer, NULL, close_gate, NULL);
    while (gate_is_open(&gate))
        sched_yield();
    usleep(20000);
    assert_false(has_closed);
    leave(&gate);
    pthread_join(closer, NULL);

    assert_false(enter(&gate, era));
    gate_open(&gate);
    assert_false(enter(&gate, era));
    assert_int_equal(gates_entered_by_thread, 0);
}

TEST(closing_waits_for_a_user)
{
    check_closing_waits(gate_enter, gate_leave);
}

TEST(closing_waits_for_the_seat)
{
    check_closing_waits(gate_take_seat, gate_leave_seat);
}

TEST(the_seat_holds_one_and_keeps_no_other_user_out)
{
    gate_open(&gate);
    assert_true(gate_take_seat(&gate, gate.era));
    assert_false(gate_take_seat(&gate, gate.era));
    assert_true(gate_enter(&gate, gate.era));
    gate_leave(&gate);
    gate_leave_seat(&gate);
    assert_int_equal(gates_entered_by_thread, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closing_waits_for_a_user),
        cmocka_unit_test(closing_waits_for_the_seat),
        cmocka_unit_test(the_seat_holds_one_and_keeps_no_other_user_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
