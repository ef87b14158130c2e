#ifndef PVARIUM_PROFILE_DOCUMENT_SUMMARY_H
#define PVARIUM_PROFILE_DOCUMENT_SUMMARY_H

#include <jansson.h>

/* Prints a few lines about a dump on standard error. `path` is where the dump is, or NULL. */
void summary_print(const json_t *dump, const char *path);

#endif
