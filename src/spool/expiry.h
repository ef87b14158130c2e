/* Bounds the space that dead jobs take. */
#ifndef PVARIUM_SPOOL_EXPIRY_H
#define PVARIUM_SPOOL_EXPIRY_H

/* Removes the oldest dead jobs that are past the bound, but never the newest. */
void spool_expire(const char *root);

#endif
