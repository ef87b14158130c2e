/* One rank's share of the connection map: by which method it has reached each other rank. */
#ifndef PVARIUM_TRANSPORT_OUTLOOK_H
#define PVARIUM_TRANSPORT_OUTLOOK_H

#include "connmap/method.h"
#include "transport/probe.h"

struct outlook {
    struct directory directory;
    char host_name[MPI_MAX_PROCESSOR_NAME];
    const char *layer; /* NULL if messages may pass unseen */
    struct neighbours_on_host neighbours;
    _Atomic bool shows_probes;
};

/* Collective over `comm`, a private copy of MPI_COMM_WORLD, and fails on all ranks or on none. It
 * sends a few messages, to learn whether the observers see them. */
bool outlook_create(MPI_Comm comm, struct outlook *outlook);

/* The rest takes no lock and allocates nothing. */

/* What holds for all peers, found once for each reading. */
struct survey {
    const struct outlook *outlook;
    bool may_have_sent_to_any, may_have_missed_sends;
};

struct survey outlook_survey(const struct outlook *outlook);

const struct method *outlook_method_to(const struct survey *survey, int world_rank);

/* Prints the map_links pvar. */
void outlook_print_links(const struct outlook *outlook, struct text *text);

#endif
