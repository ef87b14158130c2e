/* What Open MPI's own commands say about a launch. */
#ifndef PVARIUM_TOOLS_OPEN_MPI_H
#define PVARIUM_TOOLS_OPEN_MPI_H

#define OPEN_MPI_LIST_CVAR "mca_base_env_list"

/* The major version, or 0 if the launcher is not Open MPI's. */
int open_mpi_version(const char *launcher);

/* The variables that the launcher is to set in the ranks, besides those after -x. */
struct open_mpi_lists {
    char *of_cvar, *of_tune_files;
    char delimiter;
    char **option; /* the word of the command that sets the cvar, or NULL */
};

/* Whether the command, the environment or a file gives them. */
struct open_mpi_lists open_mpi_find_lists(char **command);

#endif
