#include "modules/collectives/algorithms/mapping.h"

#include "common/clock.h"
#include "common/log.h"
#include "modules/collectives/algorithms/tree.h"
#include "modules/collectives/quota.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static struct quota mappings = {64};

/* The others open the first rank's memory through its descriptor. */
struct invitation {
    char path[48], name[48];
};

struct verdict {
    cpu_set_t cores;
    unsigned char has_failed;
};

static int create_file(size_t bytes, struct invitation *invitation)
{
    /* Past this limit, ftruncate would end the process with a signal. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < bytes) {
        errno = EFBIG;
        return -1;
    }
    snprintf(invitation->name, sizeof invitation->name, "pvarium-%" PRIx64, clock_nanoseconds());
    int file = memfd_create(invitation->name, MFD_CLOEXEC);
    if (file >= 0 && ftruncate(file, (off_t)bytes) != 0) {
        close(file);
        return -1;
    }
    if (file >= 0)
        snprintf(invitation->path, sizeof invitation->path, "/proc/%d/fd/%d", getpid(), file);
    return file;
}

/* In another container the same process id is a stranger's, whose file must not even be opened. */
static int open_file(const struct invitation *invitation)
{
    char target[128] = "";
    if (readlink(invitation->path, target, sizeof target - 1) < 0)
        return -1;
    errno = ESRCH;
    return strstr(target, invitation->name) ? open(invitation->path, O_RDWR | O_CLOEXEC) : -1;
}

static void *map_file(int file, size_t bytes)
{
    void *memory =
        file < 0 ? MAP_FAILED : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED)
        LOG_FIRST_TIME("collectives cannot share memory, and go on without: %s", strerror(errno));
    return memory;
}

bool mapping_create(const struct group *group, size_t bytes, struct mapping *mapping)
{
    struct invitation invitation = {0};
    bool has_quota = quota_take(&mappings), invites = has_quota && group->rank == 0;
    int file = invites ? create_file(bytes, &invitation) : -1;
    void *memory = invites ? map_file(file, bytes) : MAP_FAILED;
    if (tree_share_bytes(group, TREE_BCAST, &invitation, sizeof invitation) == MPI_SUCCESS &&
        has_quota && !invites && invitation.path[0]) {
        file = open_file(&invitation);
        memory = map_file(file, bytes);
    }

    struct verdict verdict;
    memset(&verdict, 0, sizeof verdict);
    verdict.has_failed = memory == MAP_FAILED;
    sched_getaffinity(0, sizeof verdict.cores, &verdict.cores);
    bool is_shared =
        tree_share_bytes(group, TREE_ALLREDUCE, &verdict, sizeof verdict) == MPI_SUCCESS &&
        !verdict.has_failed;
    if (file >= 0)
        close(file);
    if (!is_shared && memory != MAP_FAILED)
        munmap(memory, bytes);
    if (!is_shared && has_quota)
        quota_give_back(&mappings);
    *mapping = (struct mapping){memory, bytes, CPU_COUNT(&verdict.cores) < group->size};
    return is_shared;
}

void mapping_destroy(const struct mapping *mapping)
{
    munmap(mapping->memory, mapping->bytes);
    quota_give_back(&mappings);
}
