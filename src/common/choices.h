/* A variable's choices: an object from each name of its enum to the number. */
#ifndef PVARIUM_COMMON_CHOICES_H
#define PVARIUM_COMMON_CHOICES_H

#include <jansson.h>
#include <stdbool.h>

static inline bool choices_are_boolean(const json_t *choices)
{
    return json_object_size(choices) == 2 && json_object_get(choices, "false") &&
           json_object_get(choices, "true");
}

#endif
