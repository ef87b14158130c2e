#!/bin/bash
# pvarium's collectives beside the MPI library's.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

timeout 600 "${launcher[@]}" -n 2 env LD_PRELOAD="$provider" PVARIUM_COLL=select \
    tools/bench/collectives
