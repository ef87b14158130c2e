#!/bin/bash
# MPI_T_pvar_read of a scalar.
# The peer is Open MPI alone, whatever this build's MPI library is, on the quickest of its own pvars.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

needs "$open_mpicc" "MPI_T_pvar_read" "Install Open MPI, or name its mpicc in OPEN_MPICC."
"$open_mpicc" -O2 -I"$source_dir/src" -o "$scratch/peer" "$source_dir/tools/bench/pvar_read.c"
printf 'MPI_T_pvar_read of a scalar, ns, best of 9 processes that take turns\n'
printf '%-34s %11s %8s %9s %7s\n' pvar "Open MPI" pvarium ratio target
for name in bench_counter dims_bal; do
    peer=() ours=()
    for _ in {1..9}; do
        peer+=("$(timeout 60 "$scratch/peer" mpool_hugepage_bytes_allocated)")
        ours+=("$(preloaded tools/bench/pvar_read "$name")")
    done
    row "$name" "$(nth 1 "${peer[@]}")" "$(nth 1 "${ours[@]}")" 2
done
