#include "transport/outlook.h"

#include <stdlib.h>

struct worker {
    uint64_t id;
    int host;
    bool has_endpoint;
};

static int compare_ids(const void *a, const void *b)
{
    uint64_t left = ((const struct worker *)a)->id, right = ((const struct worker *)b)->id;
    return (left > right) - (left < right);
}

static int compare_hosts(const void *a, const void *b)
{
    return ((const struct outlook_route *)a)->host - ((const struct outlook_route *)b)->host;
}

/* The workers of all other ranks, by id. */
static struct worker *list_other_workers(const struct census *census)
{
    struct worker *workers = calloc((size_t)census->size, sizeof *workers);
    if (!workers)
        return NULL;
    size_t count = 0;
    for (int rank = 0; rank < census->size; rank++)
        if (rank != census->rank)
            workers[count++] = (struct worker){.id = census->entries[rank].worker_id,
                                               .host = census->entries[rank].host};
    qsort(workers, count, sizeof *workers, compare_ids);
    return workers;
}

static bool find_routes(struct outlook *outlook, struct worker *workers, size_t worker_count)
{
    int peer_count;
    const struct ucx_peer *peers = ucx_observer_peers(&peer_count);
    outlook->routes = calloc((size_t)peer_count + 1, sizeof *outlook->routes);
    if (!outlook->routes)
        return false;
    for (int i = 0; i < peer_count; i++) {
        if (peers[i].worker_id == 0)
            continue;
        outlook->sees_ucx = true;
        if (peers[i].worker_id == ucx_observer_own_worker_id())
            continue;
        struct worker *worker = bsearch(&(struct worker){.id = peers[i].worker_id}, workers,
                                        worker_count, sizeof *workers, compare_ids);
        if (worker)
            worker->has_endpoint = true;
        outlook->routes[outlook->route_count++] =
            (struct outlook_route){&peers[i], worker ? worker->host : -1};
    }
    qsort(outlook->routes, (size_t)outlook->route_count, sizeof *outlook->routes, compare_hosts);
    return true;
}

static bool has_used_route_to(const struct outlook *outlook, int to_host)
{
    for (int i = 0; i < outlook->route_count; i++)
        if (outlook->routes[i].host == to_host && outlook->routes[i].peer->used)
            return true;
    return false;
}

static bool find_hidden_hosts(struct outlook *outlook, const struct worker *workers,
                              size_t worker_count)
{
    /* An MPI with shared memory of its own makes endpoints for local ranks and never uses them. */
    bool sees_own_host = has_used_route_to(outlook, outlook->own_host);
    for (size_t i = 0; i < worker_count; i++) {
        int on = workers[i].host;
        bool hidden = !workers[i].has_endpoint || (on == outlook->own_host && !sees_own_host);
        if (hidden && !rangeset_add(&outlook->hidden_hosts, on, on))
            return false;
    }
    return true;
}

static bool describe_host(struct outlook *outlook, const struct census *census)
{
    outlook->host_count = census->host_count;
    outlook->own_host = census->entries[census->rank].host;
    host.Get_processor_name(outlook->host_name, &(int){0});
    for (int rank = 0; rank < census->size; rank++)
        if (census->entries[rank].host == outlook->own_host &&
            !rangeset_add(&outlook->host_ranks, rank, rank))
            return false;
    return true;
}

struct outlook *outlook_create(const struct census *census)
{
    struct outlook *outlook = calloc(1, sizeof *outlook);
    if (!outlook)
        return NULL;
    struct worker *workers = list_other_workers(census);
    size_t worker_count = (size_t)census->size - 1;
    bool ok = workers && describe_host(outlook, census) &&
              find_routes(outlook, workers, worker_count) &&
              find_hidden_hosts(outlook, workers, worker_count);
    free(workers);
    if (ok)
        return outlook;
    rangeset_clear(&outlook->host_ranks);
    rangeset_clear(&outlook->hidden_hosts);
    free(outlook->routes);
    free(outlook);
    return NULL;
}

static void print_line_end(const struct method *method, struct text *text)
{
    text_append(text, "\t");
    method_print_line(method, text);
}

static void print_used_routes(const struct outlook *outlook, const struct method *method,
                              struct text *text)
{
    struct range_writer hosts = {.text = text};
    for (int i = 0; i < outlook->route_count; i++) {
        const struct outlook_route *route = &outlook->routes[i];
        if (route->host >= 0 && route->peer->used && route->peer->method == method)
            range_writer_add(&hosts, route->host, route->host);
    }
    range_writer_finish(&hosts);
    if (hosts.started)
        print_line_end(method, text);
}

static void print_hidden_hosts(const struct outlook *outlook, struct text *text)
{
    /* A message that we cannot trace to a rank may have gone to any host. */
    const struct rangeset all = {&(struct range){0, outlook->host_count - 1}, 1};
    bool untraced = ucx_observer_saw_strays() || has_used_route_to(outlook, -1);
    const struct rangeset *hidden = untraced ? &all : &outlook->hidden_hosts;
    rangeset_print(hidden, text);
    if (hidden->count > 0)
        print_line_end(&method_unknown, text);
}

void outlook_print_links(const struct outlook *outlook, struct text *text)
{
    if (rangeset_size(&outlook->host_ranks) == 1) {
        text_append(text, "%d", outlook->own_host);
        print_line_end(&method_self, text);
    }
    for (const struct method *method = ucx_observer_methods(); method; method = method->next)
        print_used_routes(outlook, method, text);
    print_used_routes(outlook, &method_unknown, text);
    print_hidden_hosts(outlook, text);
}
