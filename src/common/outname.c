#include "common/outname.h"

#include "common/clock.h"
#include "common/scheduler.h"

#include <limits.h>
#include <unistd.h>

/* Process ids come back, and hosts share directories. */
static void make_up_job_id(struct text *id)
{
    char host[HOST_NAME_MAX + 1] = "", when[CLOCK_STAMP_SIZE];
    gethostname(host, sizeof host - 1);
    clock_stamp(time(NULL), when);
    text_append(id, "%s-%.*s-%d", when, (int)strcspn(host, "."), host, getpid());
}

static void append_job_id(struct text *path)
{
    char id[NAME_MAX];
    if (!scheduler_append_job_id(&TEXT_IN(id)))
        make_up_job_id(&TEXT_IN(id));
    text_make_plain(id);
    if (id[0] == '.') /* ".." would lead elsewhere */
        id[0] = '_';
    text_append(path, "%s", id);
}

void outname_expand(const char *name, struct text *path)
{
    for (; *name; name++) {
        bool is_pattern = name[0] == '%' && name[1] && strchr("jp%", name[1]);
        name += is_pattern;
        if (is_pattern && *name == 'j')
            append_job_id(path);
        else if (is_pattern && *name == 'p')
            text_append(path, "%d", getpid());
        else
            text_append(path, "%c", *name);
    }
}

bool outname_is_generic(const char *name)
{
    for (const char *sign = name; (sign = strchr(sign, '%')); sign += sign[1] == '%' ? 2 : 1)
        if (sign[1] == 'j' || sign[1] == 'p')
            return true;
    return strcmp(basename(name), OUTNAME_DEFAULT) == 0;
}

void outname_quote(const char *literal, struct text *name)
{
    for (; *literal; literal++)
        text_append(name, "%s%c", *literal == '%' ? "%" : "", *literal);
}
