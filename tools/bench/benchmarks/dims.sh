#!/bin/bash
# MPI_Dims_create beside the host's.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

preloaded tools/bench/dims
host=() ours=()
for _ in {1..21}; do
    host+=("$(preloaded tools/bench/dims first-host)")
    ours+=("$(preloaded tools/bench/dims first-ours)")
done
row "first call, median of 21 processes" "$(nth 11 "${host[@]}")" "$(nth 11 "${ours[@]}")" 1
