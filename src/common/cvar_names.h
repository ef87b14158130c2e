/* The cvars that code outside the job knows too. */
#ifndef PVARIUM_COMMON_CVAR_NAMES_H
#define PVARIUM_COMMON_CVAR_NAMES_H

#define TRAFFIC_CVAR "PVARIUM_TRAFFIC"
#define DUMP_ALL_CVAR "PVARIUM_DUMP_ALL"
#define RANK_LIMIT_CVAR "PVARIUM_DUMP_RANKS"

enum {
    DEFAULT_RANK_LIMIT = 1024
};

/* Of PVARIUM_MAP_MAX. */
enum {
    DISPLAY_DEFAULT_MOST_HOSTS = 12,
    DISPLAY_LARGEST_MOST_HOSTS = 10000
};

/* No cvar: it chooses the MPI that the command starts itself. */
#define MPI_SETTING "PVARIUM_MPI"

#endif
