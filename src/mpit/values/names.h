/* Words for MPI_T's constants. */
#ifndef PVARIUM_MPIT_VALUES_NAMES_H
#define PVARIUM_MPIT_VALUES_NAMES_H

const char *name_of_class(int var_class);
const char *name_of_scope(int scope);
const char *name_of_binding(int bind);
const char *name_of_error(int code);

#endif
