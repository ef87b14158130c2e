/* A host name in Latin-1, with an escape character. */
#include <stdio.h>
#include <unistd.h>

int gethostname(char *name, size_t size)
{
    snprintf(name, size, "n\xf6\x1b-de");
    return 0;
}
