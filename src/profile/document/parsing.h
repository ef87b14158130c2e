#ifndef PVARIUM_PROFILE_DOCUMENT_PARSING_H
#define PVARIUM_PROFILE_DOCUMENT_PARSING_H

#include <jansson.h>

/* Takes `text` over, which must come from malloc. NULL if it is no JSON or memory runs out. */
json_t *parse_and_free(char *text, size_t size);

#endif
