#!/bin/bash
# The instructions that pvarium adds to the MPI library's collectives.
# Alone, a rank's collectives take a fixed number of instructions.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

needs valgrind "Collectives with PVARIUM_COLL=host" "Install valgrind."
program=tools/bench/collectives
printf '%-54s %7s %7s\n' "Instructions for a collective with PVARIUM_COLL=host" added target
for name in Barrier Bcast Reduce Allreduce Scan Gather Allgather Alltoall Gatherv Alltoallv; do
    bare=$(per_round $program $name)
    limit_row "$name" $(($(per_round $program $name LD_PRELOAD="$provider") - bare)) 40
    limit_row "$name, traffic off" \
        $(($(per_round $program $name LD_PRELOAD="$provider" PVARIUM_TRAFFIC=off) - bare)) 40
done
