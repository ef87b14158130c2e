/* Each gets its own name as argv[0], and returns the exit status. */
#ifndef PVARIUM_TOOLS_HELPER_TASKS_H
#define PVARIUM_TOOLS_HELPER_TASKS_H

/* The subcommands of these names. */
int list_main(int argc, char **argv);
int dims_main(int argc, char **argv);
int bench_main(int argc, char **argv);

/* Judges NAME=VALUE arguments for --set, and answers each with an assignment for the environment
 * that ends in a NUL. */
int check_main(int argc, char **argv);

/* Answers with the number that the MPI library makes of one NAME=WORD for an integer cvar. */
int number_main(int argc, char **argv);

/* The MPI program behind `pvarium dump`. Its arguments are pairs of NNODES and NDIMS. */
int job_main(int argc, char **argv);

#endif
