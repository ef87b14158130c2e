#ifndef PVARIUM_TOOLS_REFUSAL_H
#define PVARIUM_TOOLS_REFUSAL_H

/* Hydra and Slurm let the other ranks wait in MPI_Init for ever for one that has exited. From this
 * call on, a rank that fails has its launcher end the job. Success ends in an exec. */
void refusal_ends_job(void);

#endif
