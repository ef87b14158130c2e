/* One rank's share of the connection map: by which method it has reached each other rank. */
#ifndef PVARIUM_MODULES_TRANSPORT_PEER_TABLE_H
#define PVARIUM_MODULES_TRANSPORT_PEER_TABLE_H

#include "common/buffer.h"
#include "modules/transport/probe.h"
#include "profile/connmap/method.h"

/* What the counters tell of the program's sends, where an observer has seen none. */
struct known_sends {
    bool (*has_sent_to)(int world_rank);
    bool (*may_have_sent_to_any)(void);
};

struct peer_table {
    struct known_sends known_sends;
    struct directory directory;
    char host_name[MPI_MAX_PROCESSOR_NAME];
    const char *layer; /* NULL if messages may pass unseen */
    struct neighbours_on_host neighbours;
    _Atomic bool shows_probes;
};

/* Collective over `comm`, a private copy of MPI_COMM_WORLD, and fails on all ranks or on none. It
 * sends a few messages, to learn whether the observers see them. */
bool peer_table_create(MPI_Comm comm, struct peer_table *table);

/* The rest takes no lock and allocates nothing. */

/* What holds for all peers, found once for each reading. */
struct survey {
    const struct peer_table *table;
    bool may_have_sent_to_any, may_have_missed_sends;
};

struct survey peer_table_survey(const struct peer_table *table);

const struct method *peer_table_method_to(const struct survey *survey, int world_rank);

/* Prints the map_links pvar. */
void peer_table_print_links(const struct peer_table *table, struct text *text);

/* The same in the form of links.h. */
void peer_table_put_links(const struct peer_table *table, struct buffer *links);

#endif
