/* A site's summary as tables, for the terminal or a page. */
#ifndef PVARIUM_VIEWS_SUMMARY_SUMMARY_DIGEST_H
#define PVARIUM_VIEWS_SUMMARY_SUMMARY_DIGEST_H

#include <jansson.h>

json_t *summary_digest(const json_t *summary);

#endif
