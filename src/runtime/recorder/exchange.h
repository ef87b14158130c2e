/* Brings the ranks' contributions together on rank 0. */
#ifndef PVARIUM_RUNTIME_RECORDER_EXCHANGE_H
#define PVARIUM_RUNTIME_RECORDER_EXCHANGE_H

#include "profile/document/traffic_row.h"
#include "runtime/recorder_interface.h"

#include <jansson.h>

/* Collective. Takes this rank's contribution over, which may be NULL, and uses its rows up. Returns
 * the whole on the first rank, and NULL elsewhere. */
json_t *exchange_contributions(json_t *contribution, struct traffic_rows *rows,
                               const struct participants *participants);

#endif
