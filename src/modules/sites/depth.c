#include "modules/sites/depth.h"

int call_depth = 1;
