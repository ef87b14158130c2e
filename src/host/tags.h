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

/* For making the first of those from MPI_COMM_WORLD. */
enum {
    HOST_WORLD_TAG = 30271,    /* one that a program is unlikely to choose */
    HOST_WORLD_TAG_HIDDEN = -3 /* between Open MPI's MPI_ANY_TAG and the tags of its collectives */
};

#endif
