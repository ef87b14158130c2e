/* What consecutive ranks say of each variable, taken together. The size of a condensed one does not
 * follow the number of ranks, and it travels in place of their tally. One that has run out of
 * memory takes no more, and gives NULL. */
#ifndef PVARIUM_PROFILE_DOCUMENT_CENSUS_H
#define PVARIUM_PROFILE_DOCUMENT_CENSUS_H

#include "profile/document/distribution.h"
#include "profile/document/groups.h"
#include "profile/document/statistics.h"
#include "profile/document/tally.h"

struct census_entry {
    json_t *info;  /* NULL for as long as no rank wants it in the dump */
    int next_rank; /* those before it are accounted for */
    bool has_value;
    struct statistics statistics;     /* of a pvar */
    struct distribution distribution; /* of its numbers or its arrays' totals, if condensed */
    struct groups values;             /* of a cvar, or of a condensed pvar that is no number */
    struct groups failures;
};

struct census {
    int first_rank;
    bool is_condensed, has_failed;
    struct census_section {
        struct census_entry *entries;
        int count;
        json_t *index_by_key; /* with the keys of a tally, in the order of the entries */
    } sections[TALLY_SECTIONS];
};

struct census census_create(int first_rank, bool is_condensed);
void census_clear(struct census *census);

/* For each variable, the ranks must follow those that it has. Any in between have failed. */
void census_add_tally(struct census *census, const json_t *tally);
void census_add_part(struct census *census, const json_t *part);

/* Counts as failed each of `size` ranks that has said nothing of a variable. */
void census_close(struct census *census, int size);

/* The part that census_add_part takes, and its first rank. */
json_t *census_to_json(const struct census *census);
int census_first_rank(const json_t *part);

/* Adds a pvar's statistics and, if it is condensed, what stands for its values, as json_put does.
 */
void census_put_figures(json_t **pvar, const struct census_entry *entry);

#endif
