#ifndef PVARIUM_LOADER_SANITIZER_H
#define PVARIUM_LOADER_SANITIZER_H

/* AddressSanitizer refuses a library that is loaded before its own, which might take the place of
 * malloc and its like. pvarium takes the place of nothing in libc. */
#define ASAN_TAKES_PRELOAD "verify_asan_link_order=0"

#endif
