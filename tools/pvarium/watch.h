/* The watcher, which record/ending.h describes. Its requests come on standard input. */
#ifndef PVARIUM_TOOLS_WATCH_H
#define PVARIUM_TOOLS_WATCH_H

#include "pvarium/rescue.h"

void watch(struct rescue *rescue);

#endif
