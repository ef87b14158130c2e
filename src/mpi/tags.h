#ifndef PVARIUM_MPI_TAGS_H
#define PVARIUM_MPI_TAGS_H

/* The tags of pvarium's own messages on its private communicators. */
enum {
    OWN_TAG_TEAM,
    OWN_TAG_PROBE,
    OWN_TAG_NEVER_SENT,
    OWN_FIXED_TAGS /* collectives share out the rest */
};

/* For making the first of those from MPI_COMM_WORLD. */
enum {
    OWN_WORLD_TAG = 30271,    /* one that a program is unlikely to choose */
    OWN_WORLD_TAG_HIDDEN = -3 /* between Open MPI's MPI_ANY_TAG and the tags of its collectives */
};

#endif
