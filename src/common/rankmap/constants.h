/* What the users of rank maps and their forms both need. */
#ifndef PVARIUM_COMMON_RANKMAP_CONSTANTS_H
#define PVARIUM_COMMON_RANKMAP_CONSTANTS_H

enum {
    RANKMAP_UNDEFINED = -32766 /* MPI_UNDEFINED in both MPI libraries */
};

/* Of two that are equally small, the earlier is chosen. */
enum rankmap_form {
    RANKMAP_STRIDED,
    RANKMAP_RANGES,
    RANKMAP_BITMAP,
    RANKMAP_DENSE,
    RANKMAP_FORMS
};

#endif
