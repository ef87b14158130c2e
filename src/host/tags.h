#ifndef PVARIUM_HOST_TAGS_H
#define PVARIUM_HOST_TAGS_H

/* The tags of pvarium's own messages on its private communicators. */
enum {
    HOST_TAG_AGREEMENT,
    HOST_TAG_PROBE,
    HOST_TAG_REPORT,
    HOST_TAG_NEVER_SENT,
    HOST_FIXED_TAGS /* collectives share out the rest */
};

#endif
