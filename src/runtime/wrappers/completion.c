#include "runtime/wrappers/completion.h"

#include "common/array.h"
#include "common/log.h"
#include "modules/calls/relay.h"
#include "modules/waits/polling.h"
#include "mpi/survivors.h"
#include "runtime/wrappers/requests.h"
#include "runtime/wrappers/targets.h"

#define REAL(symbol) ((__typeof__(PMPI_##symbol) *)route_pmpi[SYMBOL_##symbol])

/* Without the guard, counting is off or the call is the MPI library's own. */
#define IS_UNCOUNTED (guard != GUARD_IN_CALL)

enum {
    POLLS_IN_A_ROW = 8
};

SIGNAL_SAFE_THREAD_LOCAL uint64_t completed_bytes;

/* A request as it was before the call, since another thread may get its handle at once. */
struct awaited {
    MPI_Request handle;
    struct request *entry; /* NULL if it is not active */
    unsigned state;
    struct posting posting;
};

ALWAYS_INLINE void look_up(struct awaited *awaited)
{
    /* NOLINTNEXTLINE(*CallAndMessage): the MPI library gives no index past the count */
    struct request *entry = request_if_known(awaited->handle);
    awaited->state = entry ? __atomic_load_n(&entry->state, __ATOMIC_ACQUIRE) : 0;
    awaited->entry = awaited->state & REQUEST_IS_ACTIVE ? entry : NULL;
    if (awaited->entry)
        awaited->posting = request_posting(entry, awaited->state);
}

/* Of a profiled call, and else NULL. */
ALWAYS_INLINE struct activity *own_activity(void)
{
    return traffic_is_profiled() ? activity_of_caller(!traffic_is_serial()) : NULL;
}

ALWAYS_INLINE void show(struct activity *activity, const struct posting *posting)
{
    if (activity)
        request_show(activity, posting);
}

/* `status` is NULL if it has failed. Returns its bytes. */
ALWAYS_INLINE uint64_t finish(struct awaited *awaited, const MPI_Status *status)
{
    if (!awaited->entry)
        return 0;
    bool may_be_cancelled = request_deactivate(awaited->entry, awaited->state);
    if (!status)
        return 0;
    if (awaited->posting.kind == REQUEST_RECEIVE)
        awaited->posting.peer = status->MPI_SOURCE;
    return request_count_end(&awaited->posting, may_be_cancelled, status);
}

ALWAYS_INLINE void end_polling(struct activity *activity)
{
    if (activity)
        polling_end(activity, &call_counters.total_time.nanoseconds);
}

__attribute__((noinline)) static int wait_for_any_request(MPI_Request *request, MPI_Status *status)
{
    MPI_Status own;
    status = status == MPI_STATUS_IGNORE ? &own : status;
    struct awaited awaited;
    awaited.handle = *request;
    look_up(&awaited);
    struct activity *activity = own_activity();
    if (awaited.entry)
        show(activity, &awaited.posting);
    bool is_from_any = awaited.entry && awaited.posting.peer == MPI_ANY_SOURCE;
    int outcome = REAL(Wait)(request, status);
    completed_bytes = finish(&awaited, guard_has_succeeded(outcome) ? status : NULL);
    if (is_from_any)
        show(activity, &awaited.posting);
    return outcome;
}

/* A plain receive that is timed only for a tool needs no more than its bytes. */
int completion_wait(MPI_Request *handle, MPI_Status *status)
{
    if (IS_UNCOUNTED || !handle)
        return REAL(Wait)(handle, status);
    struct request *request = request_guess(*handle);
    if (!traffic_is_serial() || traffic_is_profiled() || request->handle != *handle ||
        pvarium_load(&request->state) != REQUEST_RECEIVING)
        return wait_for_any_request(handle, status);
    pvarium_store(&request->state, 0);
    MPI_Status own;
    status = status == MPI_STATUS_IGNORE ? &own : status;
    int outcome = REAL(Wait)(handle, status);
    if (guard_has_succeeded(outcome))
        count_add(false, &request->posting.counters->bytes, status_bytes(status));
    return outcome;
}

/* The requests of one call. */
struct batch {
    int count;
    struct awaited *requests;
    MPI_Status *statuses;
    bool is_looked_up;
    void *heap;
    struct awaited few_requests[FEW_REQUESTS];
    MPI_Status few_statuses[FEW_REQUESTS];
};

static void look_up_all(struct batch *batch)
{
    if (batch->is_looked_up)
        return;
    for (int i = 0; i < batch->count; i++)
        look_up(&batch->requests[i]);
    batch->is_looked_up = true;
}

/* False if the call is to go to the MPI library as it is. */
ALWAYS_INLINE bool begin_batch(struct batch *batch, int count, const MPI_Request *handles,
                               MPI_Status *statuses, bool are_ignored)
{
    completed_bytes = 0;
    if (IS_UNCOUNTED || count <= 0 || !handles)
        return false;
    batch->count = count;
    batch->is_looked_up = false;
    batch->heap = NULL;
    batch->requests = batch->few_requests;
    batch->statuses = are_ignored ? batch->few_statuses : statuses;
    if (UNLIKELY(count > FEW_REQUESTS)) {
        batch->requests = batch->heap =
            malloc((size_t)count * (sizeof *batch->requests + sizeof *statuses));
        if (!batch->heap) {
            LOG_FIRST_TIME("out of memory: some requests go uncounted");
            for (int i = 0; i < count; i++)
                request_forget(handles[i]);
            return false;
        }
        batch->statuses = are_ignored ? (MPI_Status *)(batch->requests + count) : statuses;
    }
    for (int i = 0; i < count; i++)
        batch->requests[i].handle = handles[i];
    if (!traffic_is_serial())
        look_up_all(batch);
    return true;
}

static struct awaited *finish_at(struct batch *batch, int index, const MPI_Status *status)
{
    struct awaited *awaited = &batch->requests[index];
    if (!batch->is_looked_up)
        look_up(awaited);
    completed_bytes += finish(awaited, status);
    return awaited;
}

/* `indices` is NULL for all. `shown` is the place among them of the one to show, or -1. */
static void finish_some(struct batch *batch, int outcome, int count, const int *indices, int shown)
{
    for (int i = 0; i < count; i++) {
        const MPI_Status *status = &batch->statuses[i];
        int error = outcome == MPI_ERR_IN_STATUS ? status->MPI_ERROR : outcome;
        const struct awaited *awaited =
            error == MPI_ERR_PENDING
                ? NULL
                : finish_at(batch, indices ? indices[i] : i, error == MPI_SUCCESS ? status : NULL);
        if (i == shown && awaited && awaited->entry)
            show(own_activity(), &awaited->posting);
    }
}

/* Returns whether the call's results can be read. After any other failure, the requests that the
 * MPI library has freed are forgotten. */
static bool has_results(struct batch *batch, int outcome, const MPI_Request *handles)
{
    if (guard_has_succeeded(outcome) || outcome == MPI_ERR_IN_STATUS)
        return true;
    for (int i = 0; i < batch->count; i++)
        if (handles[i] != batch->requests[i].handle)
            finish_at(batch, i, NULL);
    return false;
}

ALWAYS_INLINE int end_batch(const struct batch *batch, int outcome)
{
    if (batch->heap)
        free(batch->heap);
    return outcome;
}

static bool has_peer(const struct awaited *awaited)
{
    return awaited->entry && awaited->posting.kind != REQUEST_OF_NO_PEER &&
           (awaited->posting.kind == REQUEST_COLLECTIVE || awaited->posting.peer != MPI_PROC_NULL);
}

static bool share_peer(const struct posting *a, const struct posting *b)
{
    return a->comm == b->comm && a->peer == b->peer && a->peer != MPI_ANY_SOURCE &&
           (a->kind == REQUEST_COLLECTIVE) == (b->kind == REQUEST_COLLECTIVE);
}

/* Shows the first, as from any rank if the others have other peers. */
static void show_any_of(struct batch *batch, struct activity *activity)
{
    look_up_all(batch);
    struct posting shown = {0};
    ARRAY_FOR_EACH(awaited, batch->requests, batch->count) {
        if (!has_peer(awaited))
            continue;
        if (shown.kind == REQUEST_OF_NO_PEER)
            shown = awaited->posting;
        else if (!share_peer(&shown, &awaited->posting))
            shown = (struct posting){.kind = REQUEST_RECEIVE,
                                     .comm = MPI_COMM_WORLD,
                                     .peer = MPI_ANY_SOURCE,
                                     .tag = MPI_ANY_TAG};
    }
    show(activity, &shown);
}

/* Whether it is known to be done. `may_go_on` becomes false upon an error. */
static bool is_done(const struct awaited *awaited, bool *may_go_on)
{
    int flag = 0;
    *may_go_on = REAL(Request_get_status)(awaited->handle, &flag, MPI_STATUS_IGNORE) == MPI_SUCCESS;
    return flag;
}

static bool is_last_peer(const struct batch *batch, const int *next, int first)
{
    for (int i = next[first]; i != first; i = next[i])
        if (!share_peer(&batch->requests[first].posting, &batch->requests[i].posting))
            return false;
    return true;
}

/* Watches the requests without completing them, until those of one peer are left. Returns one of
 * those, or -1. `next` has room for a ring of the unfinished ones. */
static int find_last(const struct batch *batch, int *next, struct activity *activity)
{
    int previous = -1, at = -1;
    for (int i = batch->count - 1; i >= 0; i--) {
        if (!has_peer(&batch->requests[i]))
            continue;
        previous = previous < 0 ? i : previous;
        next[i] = at;
        at = i;
    }
    if (at < 0)
        return -1;
    next[previous] = at;
    /* A handler of the program's would be called twice, and a failed rank might go unnoticed. */
    bool may_go_on = !relay_has_handlers() && !pmpi_tolerates_faults();
    if (!may_go_on && !is_last_peer(batch, next, at))
        return -1;
    for (int polls = 0, shown = -1; may_go_on && (polls > 0 || !is_last_peer(batch, next, at));) {
        if (is_done(&batch->requests[at], &may_go_on)) {
            shown = shown == at ? -1 : shown;
            at = next[previous] = next[at];
            polls = 0;
        } else if (++polls % POLLS_IN_A_ROW == 0) {
            if (shown < 0)
                show(activity, &batch->requests[shown = at].posting);
            previous = at;
            at = next[at];
        }
    }
    return at;
}

static int show_last(struct batch *batch, struct activity *activity)
{
    look_up_all(batch);
    int few[FEW_REQUESTS], *next = batch->heap ? malloc((size_t)batch->count * sizeof *next) : few;
    int last = next ? find_last(batch, next, activity) : -1;
    if (last >= 0)
        show(activity, &batch->requests[last].posting);
    if (next != few)
        free(next);
    return last;
}

int completion_waitall(int count, MPI_Request handles[], MPI_Status *statuses)
{
    struct batch batch;
    if (!begin_batch(&batch, count, handles, statuses, statuses == MPI_STATUSES_IGNORE))
        return REAL(Waitall)(count, handles, statuses);
    struct activity *activity = own_activity();
    int last = activity ? show_last(&batch, activity) : -1;
    int outcome = REAL(Waitall)(count, handles, batch.statuses);
    if (has_results(&batch, outcome, handles))
        finish_some(&batch, outcome, count, NULL, last);
    return end_batch(&batch, outcome);
}

int completion_waitany(int count, MPI_Request handles[], int *index, MPI_Status *status)
{
    struct batch batch;
    if (!begin_batch(&batch, count, handles, status, status == MPI_STATUS_IGNORE))
        return REAL(Waitany)(count, handles, index, status);
    if (own_activity())
        show_any_of(&batch, own_activity());
    int outcome = REAL(Waitany)(count, handles, index, batch.statuses);
    if (has_results(&batch, outcome, handles) && *index != MPI_UNDEFINED)
        finish_some(&batch, outcome, 1, index, 0);
    return end_batch(&batch, outcome);
}

int completion_waitsome(int count, MPI_Request handles[], int *outcount, int indices[],
                        MPI_Status *statuses)
{
    struct batch batch;
    if (!begin_batch(&batch, count, handles, statuses, statuses == MPI_STATUSES_IGNORE))
        return REAL(Waitsome)(count, handles, outcount, indices, statuses);
    if (own_activity())
        show_any_of(&batch, own_activity());
    int outcome = REAL(Waitsome)(count, handles, outcount, indices, batch.statuses);
    if (has_results(&batch, outcome, handles))
        finish_some(&batch, outcome, *outcount, indices, 0);
    return end_batch(&batch, outcome);
}

/* After a test that has found nothing. `batch` is NULL for a probe. */
ALWAYS_INLINE void note_poll(struct batch *batch)
{
    struct activity *activity = own_activity();
    if (!activity || !polling_is_due(activity))
        return;
    if (batch)
        show_any_of(batch, activity);
    polling_count(activity, &call_counters.total_time.nanoseconds);
}

/* `found` is how many it has completed, or MPI_UNDEFINED. */
ALWAYS_INLINE void end_test(struct batch *batch, int outcome, int found, const int *indices)
{
    if (found == 0) {
        note_poll(batch);
        return;
    }
    finish_some(batch, outcome, found, indices, 0);
    end_polling(own_activity());
}

int completion_test(MPI_Request *request, int *flag, MPI_Status *status)
{
    struct batch batch;
    if (!begin_batch(&batch, 1, request, status, status == MPI_STATUS_IGNORE))
        return REAL(Test)(request, flag, status);
    int outcome = REAL(Test)(request, flag, batch.statuses);
    if (has_results(&batch, outcome, request))
        end_test(&batch, outcome, *flag != 0, NULL);
    return outcome;
}

int completion_testall(int count, MPI_Request handles[], int *flag, MPI_Status *statuses)
{
    struct batch batch;
    if (!begin_batch(&batch, count, handles, statuses, statuses == MPI_STATUSES_IGNORE))
        return REAL(Testall)(count, handles, flag, statuses);
    int outcome = REAL(Testall)(count, handles, flag, batch.statuses);
    if (has_results(&batch, outcome, handles))
        end_test(&batch, outcome, *flag || outcome != MPI_SUCCESS ? count : 0, NULL);
    return end_batch(&batch, outcome);
}

int completion_testany(int count, MPI_Request handles[], int *index, int *flag, MPI_Status *status)
{
    struct batch batch;
    if (!begin_batch(&batch, count, handles, status, status == MPI_STATUS_IGNORE))
        return REAL(Testany)(count, handles, index, flag, status);
    int outcome = REAL(Testany)(count, handles, index, flag, batch.statuses);
    if (has_results(&batch, outcome, handles))
        end_test(&batch, outcome, !*flag ? 0 : *index == MPI_UNDEFINED ? MPI_UNDEFINED : 1, index);
    return end_batch(&batch, outcome);
}

int completion_testsome(int count, MPI_Request handles[], int *outcount, int indices[],
                        MPI_Status *statuses)
{
    struct batch batch;
    if (!begin_batch(&batch, count, handles, statuses, statuses == MPI_STATUSES_IGNORE))
        return REAL(Testsome)(count, handles, outcount, indices, statuses);
    int outcome = REAL(Testsome)(count, handles, outcount, indices, batch.statuses);
    if (has_results(&batch, outcome, handles))
        end_test(&batch, outcome, *outcount, indices);
    return end_batch(&batch, outcome);
}

void completion_end_untimed(const struct untimed_test *test, int outcome)
{
    struct batch batch;
    batch.count = test->count;
    batch.requests = batch.few_requests;
    batch.statuses = test->statuses;
    batch.is_looked_up = false;
    for (int i = 0; i < test->count; i++)
        batch.requests[i].handle = test->before[i];
    completed_bytes = 0;
    if (!has_results(&batch, outcome, test->handles))
        return;
    int found = test->finds == FINDS_SOME                                            ? *test->found
                : test->finds == FINDS_ALL                                           ? test->count
                : test->finds == FINDS_NO_REQUEST || *test->indices == MPI_UNDEFINED ? 0
                                                                                     : 1;
    finish_some(&batch, outcome, found, test->indices, 0);
    end_polling(own_activity());
}

/* For a call that completes nothing. */
static int end_poll(int outcome, const int *flag, struct batch *batch)
{
    if (outcome != MPI_SUCCESS || IS_UNCOUNTED)
        return outcome;
    if (*flag)
        end_polling(own_activity());
    else
        note_poll(batch);
    return outcome;
}

int completion_get_status(MPI_Request request, int *flag, MPI_Status *status)
{
    struct batch batch;
    bool has_batch = begin_batch(&batch, 1, &request, status, false);
    return end_poll(REAL(Request_get_status)(request, flag, status), flag,
                    has_batch ? &batch : NULL);
}

int completion_iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status)
{
    return end_poll(REAL(Iprobe)(source, tag, comm, flag, status), flag, NULL);
}

int completion_improbe(int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message,
                       MPI_Status *status)
{
    return end_poll(REAL(Improbe)(source, tag, comm, flag, message, status), flag, NULL);
}
