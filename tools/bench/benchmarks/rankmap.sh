#!/bin/bash
# Translating ranks, beside the MPI library's MPI_Group_translate_ranks.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

echo "Translation of one rank, ns, in a world of twice the group's size"
timeout 600 "${launcher[@]}" -n 32 tools/bench/rankmap
