/* A reference count closes only once its users have left, by either way in. */
#include "mpit/registry/refcount.h"

#include "unit.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

static struct refcount refcount;
static _Atomic bool has_closed;

/* From within `own`, if that is not NULL. */
static void *close_refcount(void *own)
{
    bool is_inside = own && refcount_enter(own, ((struct refcount *)own)->generation);
    refcount_close(&refcount);
    has_closed = true;
    if (is_inside)
        refcount_leave(own);
    return NULL;
}

static void check_closing_waits(bool (*enter)(struct refcount *, unsigned),
                                void (*leave)(struct refcount *), struct refcount *closers_own)
{
    has_closed = false;
    refcount_open(&refcount);
    unsigned generation = refcount.generation;
    assert_true(enter(&refcount, generation));

    pthread_t closer;
    pthread_create(&closer, NULL, close_refcount, closers_own);
    while (refcount_is_open(&refcount))
        sched_yield();
    usleep(20000);
    assert_false(has_closed);
    leave(&refcount);
    pthread_join(closer, NULL);

    assert_false(enter(&refcount, generation));
    refcount_open(&refcount);
    assert_false(enter(&refcount, generation));
    assert_int_equal(references_held.count, 0);
}

TEST(closing_waits_for_a_user)
{
    check_closing_waits(refcount_enter, refcount_leave, NULL);
}

TEST(closing_waits_for_the_seat)
{
    check_closing_waits(refcount_take_seat, refcount_leave_seat, NULL);
}

TEST(closing_from_a_callback_waits_for_the_other_users)
{
    static struct refcount other;
    refcount_open(&other);
    check_closing_waits(refcount_enter, refcount_leave, &other);
    check_closing_waits(refcount_enter, refcount_leave, &refcount);
}

TEST(two_users_that_both_close_do_not_wait_for_each_other)
{
    refcount_open(&refcount);
    assert_true(refcount_enter(&refcount, refcount.generation));
    pthread_t closer;
    pthread_create(&closer, NULL, close_refcount, &refcount);
    while (refcount_is_open(&refcount))
        sched_yield();
    refcount_close(&refcount);
    refcount_leave(&refcount);
    pthread_join(closer, NULL);
    assert_int_equal(refcount.users + refcount.closers, 0);
}

TEST(the_seat_holds_one_and_keeps_no_other_user_out)
{
    refcount_open(&refcount);
    assert_true(refcount_take_seat(&refcount, refcount.generation));
    assert_false(refcount_take_seat(&refcount, refcount.generation));
    assert_true(refcount_enter(&refcount, refcount.generation));
    refcount_leave(&refcount);
    refcount_leave_seat(&refcount);
    assert_int_equal(references_held.count, 0);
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
