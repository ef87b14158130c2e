/* Uses MPI only if the process has it. It is built without MPI, and prints what a weak reference
 * and dlsym tell. */
#include <dlfcn.h>
#include <stdio.h>

__attribute__((weak)) int MPI_Init(int *argc, char ***argv);
__attribute__((weak)) int MPI_Initialized(int *flag);
__attribute__((weak)) int MPI_Finalize(void);
__attribute__((weak)) int MPI_Pcontrol(int level, ...);

int main(void)
{
    printf("%d %d %d\n", MPI_Init != NULL, MPI_Pcontrol != NULL, dlsym(NULL, "MPI_Init") != NULL);
    int is_running = 0;
    if (!MPI_Init)
        return 0;
    MPI_Initialized(&is_running);
    return is_running || MPI_Init(NULL, NULL) || MPI_Finalize();
}
