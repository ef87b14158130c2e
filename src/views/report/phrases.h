/* Pieces of a report's text. Each is a new JSON string. */
#ifndef PVARIUM_VIEWS_REPORT_PHRASES_H
#define PVARIUM_VIEWS_REPORT_PHRASES_H

#include "common/human.h"
#include "common/rangeset.h"

#include <jansson.h>

enum {
    PHRASE_SIZE = 2048 /* a longer one is cut, and ends in dots */
};

json_t *phrase(const char *format, ...) PRINTF_LIKE(1);

/* From what was appended to `text`, which may have overflowed. */
json_t *phrase_from(const struct text *text);

/* Ends it in dots, between two characters, if it has overflowed. */
void phrase_mark_if_cut(const struct text *text);

/* Returned by value, so that `.text` can stand among the arguments of `phrase`. */
struct words {
    char text[320];
};

/* "rank 3" or "ranks 0-3,8". A long list ends with the number of the rest. */
struct words words_for_ranks(const struct rangeset *ranks);

/* A cvar's value, or a pvar's that is no number. */
struct words words_for_value(const json_t *value);

/* A figure in the pvar's own unit. */
struct words words_for_figure(const json_t *pvar, double figure);

/* A command line, with quotes around any word that has a blank. */
struct words words_for_command(const json_t *command);

/* "-" for a negative one. */
struct human human_rank(int rank);

struct human human_share(double part, double whole);

#endif
