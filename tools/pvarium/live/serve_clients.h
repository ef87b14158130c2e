/* Whom pvarium serve answers, and for how long. */
#ifndef PVARIUM_TOOLS_LIVE_SERVE_CLIENTS_H
#define PVARIUM_TOOLS_LIVE_SERVE_CLIENTS_H

#include <microhttpd.h>

enum {
    CLIENTS_MOST = 256
};

/* For MHD_OPTION_NOTIFY_CONNECTION. Past CLIENTS_MOST, a new connection ends the oldest, so that no
 * number of slow clients keeps a quick one out. */
void clients_note(void *unused, struct MHD_Connection *connection, void **state,
                  enum MHD_ConnectionNotificationCode event);

/* For a connection to 127.0.0.1. NULL if it is from this user or root and asks for this host, and
 * else the reason to refuse it. */
const char *clients_refusal(struct MHD_Connection *connection);

#endif
