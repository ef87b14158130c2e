#include "record/file.h"

#include "common/array.h"
#include "common/hash.h"
#include "record/pages.h"
#include "record/record.h"
#include "record/run_files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

static struct {
    char path[PATH_MAX];
    struct stat identity;
    struct mapping {
        char *start;
        size_t size;
    } mapping; /* of the whole file */
    bool is_local;
} file;

/* On another kind, a write to a page may wait for a server, or fail at any time. */
static bool writes_in_place(int fd)
{
    static const long kinds[] = {TMPFS_MAGIC, EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC,
                                 OVERLAYFS_SUPER_MAGIC};
    struct statfs system;
    for (int i = 0; fstatfs(fd, &system) == 0 && i < ARRAY_LENGTH(kinds); i++)
        if (system.f_type == kinds[i])
            return true;
    return false;
}

/* The kernel would also send SIGXFSZ. */
static bool is_past_limit(size_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur;
}

static int check_presence(void)
{
    struct stat status;
    if (!file.mapping.start || lstat(file.path, &status) != 0)
        return ENOENT;
    return status.st_dev == file.identity.st_dev && status.st_ino == file.identity.st_ino ? 0
                                                                                          : ENOENT;
}

static int grow(size_t least)
{
    size_t size = roundup(least + least / 8, (size_t)getpagesize());
    if (is_past_limit(size))
        return EFBIG;
    if (check_presence() != 0)
        return ENOENT;
    if (truncate(file.path, (off_t)size) != 0)
        return errno;
    char *start = mremap(file.mapping.start, file.mapping.size, size, MREMAP_MAYMOVE);
    if (start == MAP_FAILED)
        return errno;
    file.mapping = (struct mapping){start, size};
    return 0;
}

static int write_sample(struct bytes sample)
{
    uint64_t taken = record_head.samples_taken;
    struct sample_place last = record_head.samples[taken % 2];
    size_t offset = record_head.size + sample.size <= last.offset
                        ? record_head.size
                        : MAX(last.offset + last.size, record_head.size);
    int error = offset + sample.size > file.mapping.size ? grow(offset + sample.size) : 0;
    if (error || !record_make_writable(file.mapping.start + offset, sample.size))
        return error ? error : ENOSPC;
    memcpy(file.mapping.start + offset, sample.data, sample.size);
    record_head.samples[(taken + 1) % 2] =
        (struct sample_place){offset, sample.size, hash_add(HASH_START, sample.data, sample.size)};
    __atomic_store_n(&record_head.samples_taken, taken + 1, __ATOMIC_RELEASE);
    return 0;
}

int record_file_put_sample(struct bytes sample)
{
    return file.mapping.start ? write_sample(sample) : ENOENT;
}

static int copy_record(void)
{
    struct pages pages = record_pages();
    if (!record_make_writable(file.mapping.start, pages.used))
        return ENOSPC;
    record_copy_pages(&pages, file.mapping.start);
    return file.is_local || msync(file.mapping.start, file.mapping.size, MS_SYNC) == 0 ? 0 : errno;
}

int record_file_sync(void)
{
    int error = check_presence();
    if (!error) /* writing to a mapping need not set the time, by which files expire */
        utimensat(AT_FDCWD, file.path, NULL, AT_SYMLINK_NOFOLLOW);
    return error || !record_head.is_copy ? error : copy_record();
}

/* A forked child must not count into its parent's file. */
static void make_record_private(void)
{
    const struct pages pages = record_pages();
    ARRAY_FOR_EACH(extent, pages.items, pages.count) {
        void *copy =
            mmap(NULL, extent->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        /* Not libc's mremap, whose last argument is lost in UCX's hook. */
        if (copy != MAP_FAILED)
            syscall(SYS_mremap, memcpy(copy, extent->start, extent->used), extent->size,
                    extent->size, MREMAP_MAYMOVE | MREMAP_FIXED, extent->start);
    }
}

/* What another thread counts in between is lost, so this is done only within MPI_Init. */
static bool put_under_record(int fd)
{
    if (pthread_atfork(NULL, NULL, make_record_private) != 0)
        return false;
    const struct pages pages = record_pages();
    record_copy_pages(&pages, file.mapping.start);
    off_t offset = 0;
    ARRAY_FOR_EACH(extent, pages.items, pages.count) {
        if (mmap(extent->start, extent->size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, fd,
                 offset) == MAP_FAILED)
            return false;
        offset += (off_t)extent->size;
    }
    return true;
}

/* The unused part of the heap stays a hole. */
static int allocate(int fd, size_t size)
{
    int error = is_past_limit(size) ? EFBIG : posix_fallocate(fd, 0, (off_t)record_pages().used);
    return error ? error
                 : posix_fallocate(fd, (off_t)record_head.size, (off_t)(size - record_head.size));
}

static int fill(int fd, struct bytes sample, bool is_first)
{
    size_t size =
        roundup(record_head.size + 2 * sample.size + sample.size / 2, (size_t)getpagesize());
    int error = allocate(fd, size);
    if (error)
        return error;
    char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (start == MAP_FAILED || fstat(fd, &file.identity) != 0)
        return errno;
    if (file.mapping.start)
        munmap(file.mapping.start, file.mapping.size);
    file.mapping = (struct mapping){start, size};
    file.is_local = writes_in_place(fd);
    record_head.is_copy = !is_first || !file.is_local || !put_under_record(fd);
    record_head.samples[0] = record_head.samples[1] = (struct sample_place){0};
    error = write_sample(sample);
    return error || !record_head.is_copy ? error : copy_record();
}

int record_file_create(int directory, const char *path, struct bytes sample, bool is_first)
{
    text_append(&TEXT_IN(file.path), "%s", path);
    record_head.size = record_pages().size;
    char draft[RUN_DIR_NAME_SIZE];
    int fd = run_dir_open_draft(directory, draft);
    return fd < 0 ? errno
                  : run_dir_finish_draft(directory, fd, draft, basename(path),
                                         fill(fd, sample, is_first));
}
