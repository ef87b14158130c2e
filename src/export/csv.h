/* A dump's variables as a tidy table: one row for each variable, rank and element. */
#ifndef PVARIUM_EXPORT_CSV_H
#define PVARIUM_EXPORT_CSV_H

#include "reader/dump.h"

void csv_print(const struct dump *dump, FILE *out);

#endif
