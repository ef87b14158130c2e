/* Runs all observers together. */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVATION_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVATION_H

#include "modules/transport/observer.h"

enum observation_phase {
    OBSERVATION_OFF,
    OBSERVATION_UNDECIDED,  /* a session runs, and a tool may yet ask for the map */
    OBSERVATION_COLLECTING, /* the MPI library is making its endpoints */
    OBSERVATION_RUNNING
};

enum observation_phase observation_phase(void);

/* Before the MPI library's MPI_Session_init or MPI_Init. */
void observation_prepare_session(bool is_wanted);
void observation_prepare(bool is_wanted);

/* Sends are noted from a resume to the next pause. */
void observation_resume(void);
void observation_pause(void);
void observation_forget_sends(void);

/* The name of the layer that carries the job's messages, or NULL. */
const char *observation_find_layer(struct addresses *own);

void observation_explain_bypass(const struct directory *directory);

#endif
