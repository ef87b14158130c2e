/* What the serial builds of some libraries have in place of MPI. */
#include <stdio.h>

int MPI_Initialized(int *flag)
{
    return *flag = 0;
}

int MPI_Init(const int *argc, char ***argv)
{
    return argc || argv || puts("serial start") < 0;
}

int MPI_Finalize(void)
{
    return puts("serial end") < 0;
}
