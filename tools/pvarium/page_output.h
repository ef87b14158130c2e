/* The option --html OUT. Failures end the command with a message. */
#ifndef PVARIUM_TOOLS_PAGE_OUTPUT_H
#define PVARIUM_TOOLS_PAGE_OUTPUT_H

#include <jansson.h>

/* Refuses to replace a dump. */
void page_output_check(const char *path);

/* Takes the page's data over. */
void page_output_write(json_t *data, const char *path);

#endif
