/* pvarium serve. It is a program of its own, so that no other command loads libmicrohttpd. */
#include "common/log.h"
#include "pvarium/command.h"
#include "pvarium/live/chosen_job.h"
#include "pvarium/live/serve_clients.h"
#include "pvarium/live/serve_pages.h"
#include "record/run_dir.h"

#include <microhttpd.h>
#include <netdb.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define DEFAULT_HOST "127.0.0.1"
#define DEFAULT_PORT "9747"

enum {
    OPTION_LISTEN = 256,
    OPTION_PEERS,
    OPTION_ALL_USERS,
    IDLE_SECONDS = 10
};

struct serve_options {
    struct exporter exporter;
    const char *host;
    char port[8];
    bool answers_anybody;
};

/* ADDR:PORT, [ADDR]:PORT, or a port alone for loopback. */
static void parse_address(char *address, struct serve_options *options)
{
    options->answers_anybody = true;
    char *colon = strrchr(address, ':');
    snprintf(options->port, sizeof options->port, "%d",
             command_parse_count("the PORT of ADDR:PORT", colon ? colon + 1 : address, UINT16_MAX));
    if (!colon)
        return;
    *colon = '\0';
    address += strspn(address, " [");
    address[strcspn(address, " ]")] = '\0';
    options->host = *address ? address : DEFAULT_HOST;
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct serve_options *options = state->input;
    if (key == OPTION_LISTEN)
        parse_address(argument, options);
    else if (key == OPTION_PEERS)
        options->exporter.with_peers = true;
    else if (key == OPTION_ALL_USERS)
        options->exporter.has_all_users = true;
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp parser = {
    .options =
        (const struct argp_option[]){
            {"listen", OPTION_LISTEN, "ADDR:PORT", 0,
             "answer anybody who can reach that address; port 0 takes a free one", 0},
            {"peers", OPTION_PEERS, NULL, 0, "also export a series for each pair of ranks", 0},
            {"all-users", OPTION_ALL_USERS, NULL, 0,
             "as root, export the metrics of all users' jobs", 0},
            {0},
        },
    .parser = parse_option,
    .doc = "Export all your jobs on this node over HTTP, read-only: /metrics for Prometheus, and "
           "/jobs/ID as a dump. By default it listens on " DEFAULT_HOST ":" DEFAULT_PORT
           ", and answers only you and root.\v"
           "Example:\n"
           "  pvarium serve &\n"
           "  curl " DEFAULT_HOST ":" DEFAULT_PORT "/metrics",
};

static struct answer respond(const struct serve_options *options, struct MHD_Connection *connection,
                             const char *method, const char *path, FILE *body)
{
    const char *refusal = options->answers_anybody ? NULL : clients_refusal(connection);
    if (refusal)
        return serve_remark(MHD_HTTP_FORBIDDEN, refusal, body);
    if (strcmp(method, "GET") != 0 && strcmp(method, "HEAD") != 0)
        return serve_remark(MHD_HTTP_METHOD_NOT_ALLOWED, "read-only", body);
    return serve_page(&options->exporter, path, body);
}

static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **state)
{
    (void)version, (void)upload, (void)upload_size, (void)state;
    char *text = NULL;
    size_t size = 0;
    FILE *body = open_memstream(&text, &size);
    if (!body)
        return MHD_NO;
    struct answer answer = respond(context, connection, method, path, body);
    struct MHD_Response *response =
        fclose(body) == 0 ? MHD_create_response_from_buffer(size, text, MHD_RESPMEM_MUST_FREE)
                          : NULL;
    if (!response) {
        free(text);
        return MHD_NO;
    }
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, answer.type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    enum MHD_Result result = MHD_queue_response(connection, answer.status, response);
    MHD_destroy_response(response);
    return result;
}

static struct MHD_Daemon *start(struct serve_options *options)
{
    struct addrinfo *address;
    int error = getaddrinfo(options->host, options->port,
                            &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &address);
    if (error)
        command_fail(EXIT_USAGE, "cannot listen on %.200s: %s", options->host, gai_strerror(error));
    bool is_ipv6 = address->ai_family == AF_INET6;
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | (is_ipv6 ? MHD_USE_IPv6 : 0), 0, NULL, NULL, handle, options,
        MHD_OPTION_SOCK_ADDR, address->ai_addr, MHD_OPTION_CONNECTION_LIMIT, 2U * CLIENTS_MOST,
        MHD_OPTION_NOTIFY_CONNECTION, clients_note, NULL, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!daemon)
        command_fail(EXIT_FAILURE, "cannot listen on %.200s, port %s: %s", options->host,
                     options->port, strerror(errno));
    freeaddrinfo(address);
    log_message("serving the jobs of %.1000s at http://%s%s%s:%u/metrics", options->exporter.root,
                is_ipv6 ? "[" : "", options->host, is_ipv6 ? "]" : "",
                MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    return daemon;
}

int main(int argc, char **argv)
{
    struct serve_options options = {.host = DEFAULT_HOST, .port = DEFAULT_PORT};
    command_parse(&parser, 0, argc, argv, &options);
    json_decref(chosen_job_list(options.exporter.root));
    if (options.exporter.has_all_users && geteuid() != 0)
        command_fail(EXIT_FAILURE, "only root can read all users' jobs");
    if (options.exporter.has_all_users &&
        strcmp(basename(options.exporter.root), RUN_DIR_USER_PREFIX "0") != 0)
        command_fail(
            EXIT_FAILURE,
            "--all-users needs a PVARIUM_LIVE_DIR that is root's and sticky, which %.1000s is not",
            options.exporter.root);

    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigprocmask(SIG_BLOCK, &endings, NULL);
    struct MHD_Daemon *daemon = start(&options);
    sigwait(&endings, &(int){0});
    MHD_stop_daemon(daemon);
    return EXIT_SUCCESS;
}
