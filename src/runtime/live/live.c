/* The recorder's live side, from MPI_Init to the end of MPI_Finalize. */
#include "common/compiler.h"
#include "common/log.h"
#include "profile/document/changes_section.h"
#include "runtime/live/meeting.h"
#include "runtime/live/publisher.h"
#include "runtime/live/vote.h"

#include <stdlib.h>

struct live {
    struct journal journal;
    struct publisher publisher;
    struct meeting meeting;
};

static struct live *create(struct recording *recording, const struct provider_services *services,
                           bool *is_whole)
{
    struct live *live = recording && recording->sampler ? calloc(1, sizeof *live) : NULL;
    if (!live)
        return NULL;
    int rank, ranks;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &ranks);
    live->journal = (struct journal){.services = services,
                                     .started_nanoseconds = recording->started_nanoseconds,
                                     .lock = PTHREAD_MUTEX_INITIALIZER};
    live->meeting = meeting_prepare(&live->journal, rank);
    live->publisher.inbox = inbox_prepare(&live->journal);
    *is_whole = snapshot_prepare(&live->publisher.snapshot, recording, &live->journal, rank, ranks);
    return live;
}

static bool end_errands(struct live *live)
{
    bool has_rehearsed = errand_end(&live->meeting.rehearsal);
    bool has_written = errand_end(&live->publisher.inbox.writer);
    return pvar_values_end_errands(&live->publisher.snapshot.pvars) && has_rehearsed && has_written;
}

static void destroy(struct live *live)
{
    if (!live)
        return;
    bool has_none_out = end_errands(live);
    snapshot_clear(&live->publisher.snapshot);
    journal_clear(&live->journal);
    if (has_none_out)
        free(live);
}

static void end(struct live *live)
{
    publisher_stop(&live->publisher);
    place_leave(&live->publisher.place);
    destroy(live);
}

static struct live *start(struct recording *recording, const struct provider_services *services)
{
    bool is_whole = false;
    struct live *live = create(recording, services, &is_whole);
    if (vote_any(services, !is_whole) || !live) {
        log_once_per_job("this job is not live: a rank is out of memory");
        destroy(live);
        return NULL;
    }
    struct publisher *publisher = &live->publisher;
    place_choose(&publisher->place, live->meeting.rank, services);
    publisher_refresh(publisher);
    place_begin_warning(&publisher->place, services);
    if (!vote_any(services, !publisher_start(publisher)))
        return live;
    log_once_per_job("this job is not live: a rank cannot start a thread");
    end(live);
    return NULL;
}

static bool meet(struct live *live)
{
    unsigned version = live->journal.version;
    bool has_settled_any = meeting_hold(&live->meeting);
    if (live->journal.version != version)
        publisher_wake(&live->publisher);
    return has_settled_any;
}

/* The thread then goes on with what it has, since a rank may hang in MPI_Finalize too. */
static void conclude(struct live *live)
{
    struct publisher *publisher = &live->publisher;
    struct snapshot *snapshot = &publisher->snapshot;
    publisher_stop(publisher);
    inbox_make_local_changes(&publisher->inbox);
    snapshot->is_ending = true;
    snapshot_read(snapshot, false);
    /* One that is left behind keeps its handles. */
    if (!end_errands(live))
        PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0});
    snapshot->recording->changes = changes_of_rank(snapshot->changes, snapshot->rank);
    publisher_freeze(publisher);
    publisher_start(publisher);
}

static void abandon(struct live *live)
{
    publisher_abandon(&live->publisher);
}

EXPORTED const struct live_interface pvarium_live = {
    .start = start, .meet = meet, .conclude = conclude, .end = end, .abandon = abandon};
