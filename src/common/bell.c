#include "common/bell.h"

#include <linux/futex.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

void bell_ring(struct bell *bell)
{
    bell->has_rung = 1;
    syscall(SYS_futex, &bell->has_rung, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
}

bool bell_wait(struct bell *bell, unsigned milliseconds)
{
    struct timespec limit = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    syscall(SYS_futex, &bell->has_rung, FUTEX_WAIT_PRIVATE, 0, &limit, NULL, 0);
    return atomic_exchange(&bell->has_rung, 0) != 0;
}
