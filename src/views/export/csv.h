/* A dump's variables as a tidy table: one row for each variable, rank and element. */
#ifndef PVARIUM_VIEWS_EXPORT_CSV_H
#define PVARIUM_VIEWS_EXPORT_CSV_H

#include "profile/dump/dump.h"

void csv_print(const struct dump *dump, FILE *out);

#endif
