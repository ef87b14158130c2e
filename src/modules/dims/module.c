/* MPI_Dims_create, and the shapes of process grids. */
#include "modules/module.h"
#include "modules/dims/shapes.h"
#include "modules/dims/variables.h"

const struct module dims_module = {.tables = {&dims_table, &shapes_table}};
