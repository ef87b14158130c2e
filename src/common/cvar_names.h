/* The cvars that code outside the job knows too. */
#ifndef PVARIUM_COMMON_CVAR_NAMES_H
#define PVARIUM_COMMON_CVAR_NAMES_H

#define TRAFFIC_CVAR "PVARIUM_TRAFFIC"
#define RANK_LIMIT_CVAR "PVARIUM_DUMP_RANKS"

enum {
    DEFAULT_RANK_LIMIT = 1024
};

#endif
