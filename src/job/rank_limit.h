/* The cvar that says when a dump is condensed. The recorder and the command know it too. */
#ifndef PVARIUM_JOB_RANK_LIMIT_H
#define PVARIUM_JOB_RANK_LIMIT_H

#define RANK_LIMIT_CVAR "PVARIUM_DUMP_RANKS"

enum {
    DEFAULT_RANK_LIMIT = 1024
};

#endif
