#include "recorder/map_display.h"

#include "client/reading.h"
#include "connmap/display.h"
#include "reader/connections.h"
#include "recorder/connections_section.h"
#include "recorder/gather.h"
#include "recorder/tally.h"
#include "util/io.h"
#include "util/log.h"

#include <stdlib.h>
#include <unistd.h>

static json_t *read_map_pvars(int rank)
{
    json_t *tally = tally_for_one_rank();
    for (const char *const *name = connections_pvars; *name; name++)
        tally_add_unwanted(&tally, "generic", *name, rank,
                           reading_of_pvar(*name, MPI_T_PVAR_CLASS_GENERIC));
    return tally;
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
        io_write_all(STDERR_FILENO, text, size);
    free(text);
    return is_whole;
}

static void print_tally(const json_t *tally, int size)
{
    json_t *connections = connections_section(tally, size);
    int *most_hosts = raw_value_of_cvar("PVARIUM_MAP_MAX");
    struct connmap map;
    if (!connections_read(connections, &map, &(struct text){0}) || !most_hosts ||
        !print(&map, *most_hosts))
        log_message("cannot print the connection map");
    connmap_clear(&map);
    free(most_hosts);
    json_decref(connections);
}

void map_display_print(MPI_Comm comm)
{
    int rank, size;
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_size(comm, &size);
    bool is_open = PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}) == MPI_SUCCESS;
    json_t *tally = gather_reports(is_open ? read_map_pvars(rank) : NULL, tally_merge, comm);
    if (rank == 0)
        print_tally(tally, size);
    json_decref(tally);
    if (is_open)
        PMPI_T_finalize();
}
