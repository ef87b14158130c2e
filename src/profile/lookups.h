/* What a dump takes from the machine that writes it. That needs libraries, which only some of
 * pvarium's programs have. */
#ifndef PVARIUM_PROFILE_LOOKUPS_H
#define PVARIUM_PROFILE_LOOKUPS_H

#include <stdint.h>

enum {
    MOST_SOURCE_FRAMES = 16
};

struct code_address {
    const char *path, *build; /* the second is from build_id.h */
    uint32_t address;
};

struct source_frame {
    const char *function, *file; /* either may be NULL */
    uint32_t line;
};

/* Returns how many frames the address has, from the innermost inlined one on. The texts last. */
typedef int source_finder(struct code_address code, struct source_frame frames[MOST_SOURCE_FRAMES]);

struct lookups {
    source_finder *find_source;
    /* A new array with the CPUs of each of this host's cores, such as "0,64". It may be empty. */
    struct json_t *(*list_cores)(void);
};

#endif
