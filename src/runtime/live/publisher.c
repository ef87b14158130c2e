#include "runtime/live/publisher.h"

#include "common/clock.h"
#include "common/thread.h"

#include <sys/param.h>
#include <unistd.h>

/* In milliseconds. */
enum {
    REFRESH_PERIOD = 1000,
    POLL_PERIOD = 500,
    /* One change is often followed by another. */
    EAGER_POLL_PERIOD = 20,
    EAGERNESS = 2000,
    LONGEST_FAREWELL = 1000
};

static uint64_t milliseconds_now(void)
{
    return clock_nanoseconds() / 1000000;
}

static void write_out(struct publisher *publisher)
{
    int job = place_open(&publisher->place);
    if (job < 0)
        return;
    snapshot_write(&publisher->snapshot, &publisher->place, job);
    close(job);
}

static void refresh(struct publisher *publisher, bool may_call_libraries)
{
    if (publisher->snapshot.recording)
        snapshot_read(&publisher->snapshot, may_call_libraries);
    write_out(publisher);
}

void publisher_refresh(struct publisher *publisher)
{
    refresh(publisher, false);
}

void publisher_freeze(struct publisher *publisher)
{
    write_out(publisher);
    publisher->snapshot.recording = NULL;
}

/* Returns whether the journal has news for the snapshot. */
static bool attend_to_changes(struct publisher *publisher)
{
    if (!publisher->snapshot.recording)
        return false;
    int job = place_open(&publisher->place);
    if (job >= 0) {
        inbox_collect(&publisher->inbox, job);
        close(job);
    }
    inbox_make_local_changes(&publisher->inbox);
    return publisher->inbox.journal->version != publisher->snapshot.read_version;
}

static void doze(struct publisher *publisher, uint64_t until)
{
    uint64_t now = milliseconds_now();
    bell_wait(&publisher->bell, until > now ? (unsigned)(until - now) : 0);
}

static void *publish(void *argument)
{
    struct publisher *publisher = argument;
    pthread_setname_np(pthread_self(), "pvarium");
    publisher->inbox.journal->services->adopt_thread(false);
    uint64_t now = milliseconds_now(), next_refresh = now + REFRESH_PERIOD, eager_until = 0;
    for (;;) {
        doze(publisher,
             MIN(next_refresh, now + (now < eager_until ? EAGER_POLL_PERIOD : POLL_PERIOD)));
        if (publisher->order != PUBLISHER_GOES_ON)
            break;
        now = milliseconds_now();
        bool has_news = attend_to_changes(publisher), is_due = now >= next_refresh;
        if (has_news)
            eager_until = now + EAGERNESS;
        if (is_due)
            next_refresh = now + REFRESH_PERIOD;
        if (has_news || is_due)
            refresh(publisher, is_due);
    }
    if (publisher->order == PUBLISHER_REFRESHES_AND_STOPS)
        refresh(publisher, false);
    return NULL;
}

bool publisher_start(struct publisher *publisher)
{
    publisher->order = PUBLISHER_GOES_ON;
    publisher->is_running = thread_start_unseen(&publisher->thread, publish, publisher);
    return publisher->is_running;
}

void publisher_wake(struct publisher *publisher)
{
    bell_ring(&publisher->bell);
}

void publisher_stop(struct publisher *publisher)
{
    publisher->order = PUBLISHER_STOPS;
    publisher_wake(publisher);
    if (publisher->is_running)
        pthread_join(publisher->thread, NULL);
    publisher->is_running = false;
}

void publisher_abandon(struct publisher *publisher)
{
    publisher->order = PUBLISHER_REFRESHES_AND_STOPS;
    publisher_wake(publisher);
    if (publisher->is_running && thread_join_within(publisher->thread, LONGEST_FAREWELL, NULL))
        publisher->is_running = false;
}
