#ifndef PVARIUM_TOOLS_DEBUG_INFO_H
#define PVARIUM_TOOLS_DEBUG_INFO_H

#include "profile/lookups.h"

/* From the files of this machine alone. One that has been built anew gives no frames. */
source_finder debug_info_find_source;

#endif
