#include "common/io.h"
#include "common/scheduler.h"
#include "mpi/pmi.h"
#include "mpi/pmpi.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LINE_SIZE = 1024
};

static struct {
    bool has_tried, has_put;
    int fd;
    char store[256];
    void (*on_abort)(void);
} client;

/* The MPI library has no request under way, so all that comes is the answer. */
static bool ask(const char *request, char answer[LINE_SIZE])
{
    size_t length = 0;
    if (io_write_all(client.fd, request, strlen(request)) != 0)
        return false;
    while (length == 0 || answer[length - 1] != '\n') {
        poll(&(struct pollfd){client.fd, POLLIN, 0}, 1, -1);
        ssize_t count = read(client.fd, answer + length, LINE_SIZE - 1 - length);
        if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN))
            return false;
        length += count > 0 ? (size_t)count : 0;
    }
    answer[length] = '\0';
    return !strstr(answer, " rc=") || strstr(answer, " rc=0");
}

static bool ask_about_key(const char *command, int rank, const char *rest)
{
    char request[LINE_SIZE], answer[LINE_SIZE];
    text_append(&TEXT_IN(request), "cmd=%s kvsname=%s key=" PMI_KEY "-%d%s\n", command,
                client.store, rank, rest);
    return ask(request, answer);
}

/* Slurm refuses a second "init", so this uses the library's own connection, once that is open. */
static void put_key(int fd)
{
    char answer[LINE_SIZE];
    client.has_tried = true;
    client.fd = fd;
    const char *name = ask("cmd=get_my_kvsname\n", answer) ? strstr(answer, " kvsname=") : NULL;
    if (!name)
        return;
    name += strlen(" kvsname=");
    text_append(&TEXT_IN(client.store), "%.*s", (int)strcspn(name, " \n"), name);
    client.has_put = ask_about_key("put", scheduler_rank(), " value=1");
}

static bool is_command(const char *data, size_t size, const char *command)
{
    return size >= strlen(command) && size < LINE_SIZE &&
           memcmp(data, command, strlen(command)) == 0;
}

static bool is_socket(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISSOCK(status.st_mode);
}

static ssize_t write_and_listen(int fd, const void *data, size_t size)
{
    if (!client.has_tried && is_command(data, size, "cmd=get_my_kvsname") && is_socket(fd))
        put_key(fd);
    if (client.has_tried && fd == client.fd && is_command(data, size, "cmd=abort"))
        client.on_abort();
    return write(fd, data, size);
}

static void *choose_write(struct elf_reference reference, void *unused)
{
    (void)unused;
    return strcmp(reference.name, "write") == 0 ? (void *)write_and_listen : reference.bound;
}

static void attach(const struct elf_object *object, void (*on_abort)(void))
{
    client.on_abort = on_abort;
    if (pmpi.quirks.speaks_pmi_1 &&
        (span_holds(pmpi.span, object->dynamic) || elf_find(object, "PMI_Barrier")))
        elf_rebind(object, choose_write, NULL);
}

static bool has_put(void)
{
    return client.has_put;
}

static bool has_key_of(int rank)
{
    return ask_about_key("get", rank, "");
}

static const char *job_name(void)
{
    return *client.store ? client.store : NULL;
}

const struct pmi pmi_1 = {attach, has_put, has_key_of, job_name};
