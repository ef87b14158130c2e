/* Takes exported functions of this library back. A program may test whether a function exists, by a
 * weak reference or by dlsym, and must not find a wrapper that has nothing behind it. */
#ifndef PVARIUM_UTIL_UNEXPORT_H
#define PVARIUM_UTIL_UNEXPORT_H

/* Hides one from all later look-ups. */
void unexport_function(const char *name);

/* Sets to NULL the weak references that have already been bound to the hidden ones. */
void unexport_clear_weak_references(void);

#endif
