/* A digest as plain text of 80 columns, without any control character but the newline. */
#ifndef PVARIUM_VIEWS_REPORT_TERMINAL_H
#define PVARIUM_VIEWS_REPORT_TERMINAL_H

#include <jansson.h>

/* Both set LC_CTYPE, to know how wide characters are. The second leaves the findings out. */
void terminal_print_report(const json_t *digest, FILE *out);
void terminal_print_sections(const json_t *digest, FILE *out);

/* `lead` is a few characters, such as its number. */
void terminal_print_finding(const char *lead, const json_t *finding, FILE *out);

#endif
