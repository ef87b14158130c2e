/* Whether an allocation of the provider's has ever failed, so that its figures may have gaps. */
#ifndef PVARIUM_RUNTIME_SHORTAGE_H
#define PVARIUM_RUNTIME_SHORTAGE_H

#include <stdbool.h>

bool shortage_has_struck(void);

#endif
