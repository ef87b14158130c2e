/* An application's own JSON library, with names that jansson has too. */
#include <stdlib.h>

void *json_object(void)
{
    abort();
}

void *json_string(void) __attribute__((alias("json_object")));
void *json_object_get(void) __attribute__((alias("json_object")));
