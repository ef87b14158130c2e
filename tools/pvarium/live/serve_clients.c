#include "pvarium/live/serve_clients.h"

#include "common/text.h"

#include <limits.h>
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <strings.h>
#include <unistd.h>

/* Their sockets, the oldest first. Only the daemon's thread uses them. */
static struct {
    int count, sockets[CLIENTS_MOST];
} clients;

static int socket_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static void forget(int socket)
{
    int kept = 0;
    for (int i = 0; i < clients.count; i++)
        if (clients.sockets[i] != socket)
            clients.sockets[kept++] = clients.sockets[i];
    clients.count = kept;
}

void clients_note(void *unused, struct MHD_Connection *connection, void **state,
                  enum MHD_ConnectionNotificationCode event)
{
    (void)unused, (void)state;
    forget(socket_of(connection));
    if (event != MHD_CONNECTION_NOTIFY_STARTED)
        return;
    if (clients.count == CLIENTS_MOST) {
        shutdown(clients.sockets[0], SHUT_RDWR);
        forget(clients.sockets[0]);
    }
    clients.sockets[clients.count++] = socket_of(connection);
}

/* Asks the kernel for the socket at the other end. One that has been closed has no owner. */
static bool find_owner(int connection, uid_t *owner)
{
    struct sockaddr_in near = {0}, far = {0};
    if (getsockname(connection, (struct sockaddr *)&near, &(socklen_t){sizeof near}) != 0 ||
        getpeername(connection, (struct sockaddr *)&far, &(socklen_t){sizeof far}) != 0)
        return false;
    struct {
        struct nlmsghdr head;
        struct inet_diag_req_v2 body;
    } question = {{.nlmsg_len = sizeof question,
                   .nlmsg_type = SOCK_DIAG_BY_FAMILY,
                   .nlmsg_flags = NLM_F_REQUEST},
                  {.sdiag_family = AF_INET,
                   .sdiag_protocol = IPPROTO_TCP,
                   .id = {.idiag_sport = far.sin_port,
                          .idiag_dport = near.sin_port,
                          .idiag_src = {far.sin_addr.s_addr},
                          .idiag_dst = {near.sin_addr.s_addr},
                          .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}}};
    struct {
        struct nlmsghdr head;
        struct inet_diag_msg body;
    } answer = {0};
    int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    if (kernel < 0)
        return false;
    bool has_answered = send(kernel, &question, sizeof question, 0) > 0 &&
                        recv(kernel, &answer, sizeof answer, 0) == sizeof answer;
    close(kernel);
    *owner = answer.body.idiag_uid;
    return has_answered && answer.head.nlmsg_type == SOCK_DIAG_BY_FAMILY &&
           answer.body.id.idiag_dport == near.sin_port && answer.body.idiag_inode != 0;
}

/* A web page can lead its own name to 127.0.0.1, and so reach us from the user's browser. */
static bool is_local_name(const char *header)
{
    char own[HOST_NAME_MAX + 1] = "";
    gethostname(own, sizeof own - 1);
    size_t length = header[0] == '[' ? strcspn(header, "]") + 1 : strcspn(header, ":");
    for (const char *const *name = (const char *[]){"127.0.0.1", "localhost", "[::1]", own, NULL};
         *name; name++)
        if (strlen(*name) == length && strncasecmp(header, *name, length) == 0)
            return true;
    return false;
}

const char *clients_refusal(struct MHD_Connection *connection)
{
    uid_t owner;
    if (!find_owner(socket_of(connection), &owner))
        return "cannot tell whose request this is: pvarium serve --listen answers anybody";
    if (owner != geteuid() && owner != 0)
        return "these are another user's jobs: pvarium serve --listen answers anybody";
    const char *host =
        MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST);
    return !host || is_local_name(host)
               ? NULL
               : "that is no name of this host: pvarium serve --listen answers to any";
}
