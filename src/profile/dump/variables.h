/* Variables and their readings as JSON. Each returns a new reference. */
#ifndef PVARIUM_PROFILE_DUMP_VARIABLES_H
#define PVARIUM_PROFILE_DUMP_VARIABLES_H

#include "profile/profile.h"

#include <jansson.h>
#include <stdbool.h>

/* The keys that the dump and `pvarium list` have in common. */
json_t *json_from_variable(const struct variable *variable);

/* An object from each name of its enum to the number, or NULL without one. */
json_t *json_from_choices(const struct variable *variable);

/* Its value, or the reason of an error. A cvar's integers stay exact, and a pvar's stay numbers. */
json_t *json_from_reading(struct reading reading, bool is_cvar);

/* Adds "least", "most" and "distribution", unless it is empty. */
void json_add_distribution(json_t *object, const struct distribution *distribution);

/* Adds the "pvars", "cvars" and "unreadable" of a dump. */
void json_add_variables(json_t *dump, const struct profile *profile);

#endif
