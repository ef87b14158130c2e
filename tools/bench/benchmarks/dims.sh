#!/bin/bash
# MPI_Dims_create beside the MPI library's.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

preloaded tools/bench/dims
theirs=() ours=()
for _ in {1..21}; do
    theirs+=("$(preloaded tools/bench/dims first-mpi)")
    ours+=("$(preloaded tools/bench/dims first-ours)")
done
row "first call, median of 21 processes" "$(nth 11 "${theirs[@]}")" "$(nth 11 "${ours[@]}")" 1
