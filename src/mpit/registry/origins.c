#include "mpit/registry/origins.h"

#include "common/text.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    LINES_SIZE = 16384,
    LINE_SIZE = 320
};

/* It only grows, so readers need no lock. */
static struct {
    pthread_mutex_t lock;
    _Atomic size_t length;
    char text[LINES_SIZE];
} lines = {.lock = PTHREAD_MUTEX_INITIALIZER};

void origins_note(const char *cvar_name, const char *origin)
{
    char line[LINE_SIZE];
    struct text text = TEXT_IN(line);
    text_append(&text, "\n%s\t%s\n", cvar_name, origin);
    if (!text_fits(&text) || strpbrk(cvar_name, "\t\n"))
        return;
    size_t added = text.length - 1;
    pthread_mutex_lock(&lines.lock);
    bool is_known = text_begins_with(lines.text, line + 1) || strstr(lines.text, line);
    if (!is_known && lines.length + added < sizeof lines.text) {
        memcpy(lines.text + lines.length, line + 1, added);
        lines.length += added;
    }
    pthread_mutex_unlock(&lines.lock);
}

int origins_read(const struct pvarium_query *query, char *text)
{
    (void)query;
    *(char *)mempcpy(text, lines.text, lines.length) = '\0';
    return PVARIUM_OK;
}

int origins_size(const struct pvarium_query *query)
{
    (void)query;
    return LINES_SIZE;
}
