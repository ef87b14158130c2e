/* What pvarium serve answers, apart from HTTP. */
#ifndef PVARIUM_TOOLS_LIVE_SERVE_PAGES_H
#define PVARIUM_TOOLS_LIVE_SERVE_PAGES_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct exporter {
    char root[PATH_MAX];
    bool with_peers;
    bool has_all_users; /* whose directories lie beside `root` */
};

struct answer {
    unsigned status;
    const char *type;
};

/* Writes the page for that path to `body`. */
struct answer serve_page(const struct exporter *exporter, const char *path, FILE *body);

/* Writes a line of plain text. */
struct answer serve_remark(unsigned status, const char *line, FILE *body);

#endif
