/* Reading and setting control variables. Thread-safe. Values have the cvar's type_of_values. Each
 * function that takes a generation returns PVARIUM_ABSENT once that is over. */
#ifndef PVARIUM_MPIT_REGISTRY_CVAR_H
#define PVARIUM_MPIT_REGISTRY_CVAR_H

#include "common/text.h"
#include "mpit/registry/entry.h"

enum pvarium_status cvar_read(struct registry_entry *cvar, unsigned generation, void *value);

/* A tool's write, which the scope may forbid. */
enum pvarium_status cvar_write(struct registry_entry *cvar, unsigned generation, const void *value);

/* Sets it whatever its scope, if the value is legal and the library's callback agrees. Only the
 * value of `change` need be filled in. */
enum pvarium_status cvar_set(struct registry_entry *cvar, unsigned generation,
                             struct pvarium_change change);

/* Whether the value of `change` lies within the cvar's range, enum or size. */
bool cvar_takes(const struct registry_entry *cvar, const struct pvarium_change *change);

/* For a cvar that is attached, but not open yet. */
bool cvar_holds_legal_value(const struct registry_entry *cvar);

/* Appends a phrase such as "one of auto, own, host". */
void cvar_describe_legal_values(const struct registry_entry *cvar, struct text *text);

/* From now on, cvars that are PVARIUM_BEFORE_INIT refuse tools' writes. */
void cvar_fix_for_init(void);

#endif
