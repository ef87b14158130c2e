/* Prints whether the process has MPI_Send_c and MPI_Send, as a weak reference and dlsym tell. */
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>

extern char large_form __asm__("MPI_Send_c") __attribute__((weak));
extern char plain_form __asm__("MPI_Send") __attribute__((weak));

int main(void)
{
    MPI_Init(NULL, NULL);
    char *volatile large = &large_form, *volatile plain = &plain_form;
    printf("%d %d, %d %d\n", large != NULL, dlsym(NULL, "MPI_Send_c") != NULL, plain != NULL,
           dlsym(NULL, "MPI_Send") != NULL);
    return MPI_Finalize();
}
