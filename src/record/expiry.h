/* Bounds the space that dead jobs take. */
#ifndef PVARIUM_RECORD_EXPIRY_H
#define PVARIUM_RECORD_EXPIRY_H

/* Removes the oldest dead jobs that are past the bound, but never the newest. */
void run_dir_expire(const char *root);

#endif
