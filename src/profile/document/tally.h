/* The readings of consecutive ranks, as JSON, so that the same form travels and merges:
 *
 *   {"ranks": 2, "pvars": {KEY: ENTRY, ...}, "cvars": {KEY: ENTRY, ...}}
 *   ENTRY: {"info": {...}, "runs": [[FIRST_RANK, LAST_RANK, READING], ...]}
 *
 * An entry has no "info" for as long as no rank wants it in the dump. Neighbours that read alike
 * share a run. Variables are matched by name, since ranks may number them differently. A tally that
 * has run out of memory is NULL, and stands for no ranks. */
#ifndef PVARIUM_PROFILE_DOCUMENT_TALLY_H
#define PVARIUM_PROFILE_DOCUMENT_TALLY_H

#include "common/rangeset.h"

#include <jansson.h>

enum tally_section {
    TALLY_PVARS,
    TALLY_CVARS,
    TALLY_SECTIONS
};
extern const char *const tally_section_keys[TALLY_SECTIONS];

struct run {
    struct range ranks;
    json_t *reading; /* borrowed */
};

json_t *tally_for_one_rank(void);

/* A string such as "timer mpi_time", since two pvars may share a name if their classes differ. A
 * cvar's class is "". */
json_t *tally_key(const char *var_class, const char *name);
json_t *tally_key_of(const json_t *variable);

/* Takes `info` and `reading` over. */
void tally_add(json_t **tally, enum tally_section section, json_t *info, int rank, json_t *reading);

/* The same for a pvar that belongs in the dump only if another rank adds it in full. */
void tally_add_unwanted(json_t **tally, const char *var_class, const char *name, int rank,
                        json_t *reading);

/* The same for one that is zero, as hundreds are. It is only set aside. */
void tally_add_idle(json_t **tally, const char *var_class, const char *name, json_t *reading);

/* Adds those of them that `is_needed` by their keys, and drops the others. */
void tally_settle_idle(json_t **tally, int rank, bool (*is_needed)(const char *, const void *),
                       const void *context);

/* Takes over `later`, whose ranks all follow those of `tally`. */
void tally_merge(json_t **tally, json_t *later);

int tally_rank_count(const json_t *tally);

/* By key. Borrowed, or NULL. */
json_t *tally_entries(const json_t *tally, enum tally_section section);

size_t tally_run_count(const json_t *entry);
struct run tally_run_at(const json_t *entry, size_t index);

/* Lets the last run of an entry stand for all ranks up to `last`. */
void tally_stretch(json_t *entry, int last);

/* The value that one rank read, borrowed, or NULL. */
json_t *tally_value_at(const json_t *entry, int rank);

/* The same for the pvar with that key. */
json_t *tally_pvar_value(const json_t *tally, const char *key, int rank);

#endif
