#include "record/copy.h"

#include "common/clock.h"
#include "common/hash.h"
#include "common/schema.h"

#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#define CUT "it is cut or damaged"

bool record_copy_memory(struct record_copy *copy, const struct pages *pages)
{
    buffer_rewind(&copy->memory);
    char *memory = buffer_extend(&copy->memory, pages->used);
    if (!memory)
        return false;
    record_copy_pages(pages, memory);
    copy->head = (const struct record_head *)memory;

    const struct record_head *head = (const struct record_head *)pages->items->start;
    copy->now = copy->head->heartbeat;
    for (int thread = 0; thread < ACTIVITIES; thread++) {
        /* In a file that is a copy, the fields of a short call may be those of two. */
        const struct seen_call *call = &copy->calls[thread];
        copy->is_in_call[thread] =
            activity_see(head, thread, copy->head->scale, &copy->calls[thread]) &&
            (!head->is_copy || head->activities[thread].translated_call == call->mark);
        /* A thread that changes its clock has the wrong unit for an instant. */
        if (copy->calls[thread].began - copy->head->heartbeat <
            SECONDS_UNTIL_DEAD * UINT64_C(1000000000))
            copy->now = MAX(copy->now, copy->calls[thread].began);
    }
    for (int thread = 0; thread < ACTIVITIES; thread++)
        copy->is_polling[thread] =
            activity_see_polling(head, thread, copy->now, &copy->polls[thread]);
    copy->overlap = head->overlap;
    return true;
}

/* To read a hole in a file of shared memory would fill it. */
static uint64_t size_in_use(const struct record_head *head)
{
    return head->heap_used > 0 ? head->heap + head->heap_used : head->size;
}

static const char *judge_head(const struct record_head *head, size_t file_size)
{
    if (strncmp(head->magic, RECORD_MAGIC, sizeof head->magic) != 0)
        return "it is no record of the form " RECORD_MAGIC;
    if (head->ranks > DUMP_MOST_RANKS)
        return "it claims more ranks than a live job may have";
    bool is_sound = head->rank >= 0 && head->rank < head->ranks && head->size >= sizeof *head &&
                    head->size <= file_size && head->size % sizeof(uint64_t) == 0 &&
                    size_in_use(head) >= sizeof *head && size_in_use(head) <= head->size &&
                    (head->heap | head->heap_used) % sizeof(uint64_t) == 0 &&
                    head->ended.how >= 0 && head->ended.how < ENDINGS;
    return is_sound ? NULL : CUT;
}

static bool copy_sample(struct record_copy *copy, int fd)
{
    struct sample_place place = copy->head->samples[copy->head->samples_taken % 2];
    struct stat status;
    if (fstat(fd, &status) != 0 || place.size > (uint64_t)status.st_size ||
        place.offset > (uint64_t)status.st_size)
        return false;
    buffer_rewind(&copy->sample);
    char *sample = buffer_extend(&copy->sample, place.size);
    return sample && pread(fd, sample, place.size, (off_t)place.offset) == (ssize_t)place.size &&
           hash_add(HASH_START, sample, place.size) == place.hash;
}

static sigjmp_buf escape;

static void escape_from_fault(int number)
{
    siglongjmp(escape, number);
}

/* The file may be cut meanwhile, even by another user than the reader. */
static const char *copy_mapping(struct record_copy *copy, struct extent mapping)
{
    struct pages pages = {.count = 1, .size = mapping.size, .used = mapping.used};
    pages.items[0] = mapping;
    struct sigaction saved;
    const char *volatile fault = CUT;
    sigaction(SIGBUS, &(struct sigaction){.sa_handler = escape_from_fault}, &saved);
    if (sigsetjmp(escape, true) == 0)
        fault = record_copy_memory(copy, &pages) ? NULL : strerror(ENOMEM);
    sigaction(SIGBUS, &saved, NULL);
    return fault;
}

/* It maps the file, since a read may tear a word that is being written. */
static const char *try_copy(struct record_copy *copy, int fd)
{
    struct stat status;
    struct record_head head;
    if (fstat(fd, &status) != 0 || pread(fd, &head, sizeof head, 0) != sizeof head)
        return CUT;
    const char *fault = judge_head(&head, (size_t)status.st_size);
    if (fault)
        return fault;
    char *start = mmap(NULL, head.size, PROT_READ, MAP_SHARED, fd, 0);
    if (start == MAP_FAILED || !start)
        return strerror(errno);
    fault = copy_mapping(copy, (struct extent){start, head.size, size_in_use(&head)});
    munmap(start, head.size);
    fault = fault                           ? fault
            : copy->head->size != head.size ? CUT
                                            : judge_head(copy->head, (size_t)status.st_size);
    return fault || copy_sample(copy, fd) ? fault : CUT;
}

static void find_present(struct record_copy *copy, const struct process *own)
{
    const struct record_head *head = copy->head;
    uint64_t now = clock_nanoseconds();
    bool is_near = process_is_near(&head->process, own);
    double age = is_near ? clock_to_seconds(now - MIN(head->heartbeat, now))
                         : clock_wall_seconds() - head->wall_time;
    copy->age = age > 0 ? age : 0;
    copy->ended = head->ended;
    /* One that has said how it ends is as good as gone. A frozen copy has no process. */
    copy->is_alive = copy->ended.how == ENDED_NOT_YET && head->process.pid != 0 &&
                     process_is_alive(&head->process, own, copy->age);
    if (!copy->is_alive && head->process.pid != 0 && copy->ended.how == ENDED_NOT_YET)
        copy->ended = (struct ending){.how = ENDED_UNKNOWN, .rank = head->rank};
    if (is_near && copy->is_alive && !head->is_copy)
        copy->now = now;
}

const char *record_copy_file(struct record_copy *copy, int fd, const struct process *own)
{
    /* The rank may have taken two samples while this process was not running. */
    const char *fault = try_copy(copy, fd);
    for (int tries = 1; fault && tries < 3; tries++)
        fault = try_copy(copy, fd);
    if (!fault)
        find_present(copy, own);
    return fault;
}

const void *record_copy_at(const struct record_copy *copy, uint64_t offset, uint64_t size)
{
    bool is_within = offset <= copy->memory.size && size <= copy->memory.size - offset;
    return is_within && offset % sizeof(uint64_t) == 0 ? copy->memory.data + offset : NULL;
}

struct items record_copy_items(const struct record_copy *copy)
{
    uint64_t size = copy->memory.size - MIN(copy->head->heap, copy->memory.size);
    return (struct items){record_copy_at(copy, copy->memory.size - size, size),
                          copy->head->heap_used > 0 ? size / sizeof(uint64_t) : 0};
}

struct bytes record_copy_freeze(struct record_copy *copy)
{
    struct record_head *head = (struct record_head *)copy->memory.data;
    head->heap_used = record_copy_items(copy).count * sizeof(uint64_t);
    head->size = copy->memory.size;
    head->samples[head->samples_taken % 2] = (struct sample_place){
        head->size, copy->sample.size, hash_add(HASH_START, copy->sample.data, copy->sample.size)};
    head->wall_time =
        head->wall_time + clock_to_seconds(copy->now - MIN(head->heartbeat, copy->now));
    head->heartbeat = copy->now;
    head->ended = copy->ended;
    head->process.pid = 0;
    buffer_append(&copy->memory, copy->sample.data, copy->sample.size);
    return buffer_bytes(&copy->memory);
}

void record_copy_clear(struct record_copy *copy)
{
    buffer_clear(&copy->memory);
    buffer_clear(&copy->sample);
}
