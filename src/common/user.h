#ifndef PVARIUM_COMMON_USER_H
#define PVARIUM_COMMON_USER_H

#include "common/text.h"

#include <pwd.h>

/* Its number if it has no name. */
static inline void user_append_name(uid_t user, struct text *name)
{
    char room[4096];
    struct passwd entry, *found = NULL;
    getpwuid_r(user, &entry, room, sizeof room, &found);
    if (found)
        text_append(name, "%s", found->pw_name);
    else
        text_append(name, "%u", user);
}

#endif
