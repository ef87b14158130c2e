/* Whom this rank has had to do with, read through MPI_T. */
#ifndef PVARIUM_RECORDER_CONTACTS_H
#define PVARIUM_RECORDER_CONTACTS_H

#include <jansson.h>

/* {"traffic": ..., "communicators": ...}, each as it travels in a report. NULL when out of memory.
 */
json_t *contacts_of_rank(int rank);

/* The same for a rank that has had none. */
json_t *contacts_none(void);

#endif
