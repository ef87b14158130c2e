#ifndef PVARIUM_COMMON_SCHEMA_H
#define PVARIUM_COMMON_SCHEMA_H

#define DUMP_SCHEMA_FAMILY "pvarium-dump/"
#define DUMP_SCHEMA DUMP_SCHEMA_FAMILY "1"

enum {
    DUMP_MOST_RANKS = 1 << 22
};

#endif
