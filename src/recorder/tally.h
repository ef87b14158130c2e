/* The readings of consecutive ranks, as JSON, so that the same form travels and merges:
 *
 *   {"ranks": 2, "pvars": {KEY: ENTRY, ...}, "cvars": {KEY: ENTRY, ...}}
 *   ENTRY: {"info": {...}, "runs": [[FIRST_RANK, LAST_RANK, READING], ...]}
 *
 * An entry has no "info" for as long as no rank wants it in the dump. Neighbours that read alike
 * share a run. Variables are matched by name, since ranks may number them differently. A tally that
 * has run out of memory is NULL, and stands for no ranks. */
#ifndef PVARIUM_RECORDER_TALLY_H
#define PVARIUM_RECORDER_TALLY_H

#include <jansson.h>

struct run {
    int first, last;
    json_t *reading; /* borrowed */
};

json_t *tally_for_one_rank(void);

/* A string. Two pvars may share a name if their classes differ. A cvar's class is "". */
json_t *tally_key(const char *var_class, const char *name);

/* `section` is "pvars" or "cvars". Takes `info` and `reading` over. */
void tally_add(json_t **tally, const char *section, json_t *info, int rank, json_t *reading);

/* The same for a pvar that belongs in the dump only if another rank adds it in full. */
void tally_add_unwanted(json_t **tally, const char *var_class, const char *name, int rank,
                        json_t *reading);

/* Takes over `later`, whose ranks all follow those of `tally`. */
void tally_merge(json_t **tally, json_t *later);

int tally_rank_count(const json_t *tally);

/* Borrowed, or NULL. */
json_t *tally_find_pvar(const json_t *tally, const char *var_class, const char *name);

/* Steps through all `size` ranks of an entry, starting from a zeroed cursor. Ranks that lack the
 * variable come as runs without a reading. */
struct run_cursor {
    size_t next_index;
    int next_rank;
    struct run run;
};

const struct run *tally_next_run(const json_t *entry, int size, struct run_cursor *cursor);

/* The value that one rank read, borrowed, or NULL. */
json_t *tally_value_at(const json_t *entry, int rank);

#endif
