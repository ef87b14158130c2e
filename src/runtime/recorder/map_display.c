#include "runtime/recorder/map_display.h"

#include "common/log.h"
#include "common/streams.h"
#include "mpit/client/reading.h"
#include "profile/connmap/display.h"
#include "profile/document/communicators_section.h"
#include "profile/document/contribution.h"
#include "profile/document/document.h"
#include "profile/document/host_record.h"
#include "profile/document/tally.h"
#include "profile/dump/connections.h"
#include "runtime/recorder/exchange.h"

#include <stdlib.h>
#include <unistd.h>

static json_t *contribution_of_map(int rank)
{
    json_t *tally = tally_for_one_rank();
    for (const char *const *name = host_record_pvars; *name; name++)
        tally_add_unwanted(&tally, "generic", *name, rank,
                           reading_of_pvar(*name, MPI_T_PVAR_CLASS_GENERIC));
    return contribution_of_rank(rank, tally, communicators_of_rank(NULL, false), json_object(), 0);
}

/* In one write, so that it does not mix with the output of other ranks. */
static bool print(const struct connmap *map, int most_hosts)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return false;
    bool is_whole = display_map(map, most_hosts, stream) && !ferror(stream);
    is_whole = fclose(stream) == 0 && is_whole;
    if (is_whole)
        streams_write(STDERR_FILENO, text, size);
    free(text);
    return is_whole;
}

static void print_contribution(json_t *contribution, int size)
{
    json_t *connections = document_connections(contribution, size);
    struct connmap map;
    if (!connections_read(connections, &map, &(struct text){0}) ||
        !print(&map, integer_of_cvar("PVARIUM_MAP_MAX", DISPLAY_DEFAULT_MOST_HOSTS)))
        log_message("cannot print the connection map");
    connmap_clear(&map);
    json_decref(connections);
}

void map_display_print(const struct participants *participants)
{
    int rank, size;
    PMPI_Comm_rank(participants->comm, &rank);
    PMPI_Comm_size(participants->comm, &size);
    bool is_open = PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}) == MPI_SUCCESS;
    json_t *contribution = exchange_contributions(is_open ? contribution_of_map(rank) : NULL,
                                                  &(struct traffic_rows){0}, participants);
    if (rank == participants->ranks.ranges->first)
        print_contribution(contribution, size);
    json_decref(contribution);
    if (is_open)
        PMPI_T_finalize();
}
