/* Turns NAME=VALUE into a request, after all the checks that need no rank's answer. */
#ifndef PVARIUM_TOOLS_LIVE_SET_REQUEST_H
#define PVARIUM_TOOLS_LIVE_SET_REQUEST_H

#include "record/request.h"
#include "views/live/live_job.h"

/* It has no id yet. Exits if name, scope, type or range forbid it. */
struct request set_request_make(struct live_job *job, char *argument);

#endif
