#!/bin/bash
# The instructions of pvarium_add.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

instructions_in() {
    valgrind -q --tool=callgrind --toggle-collect="$1" --callgrind-out-file="$scratch/count" \
        tools/bench/pvar_read --add
    sed -n 's/^summary: //p' "$scratch/count"
}

needs valgrind "pvarium_add" "Install valgrind."
count=$(($(instructions_in counter_update) - $(instructions_in no_update)))
echo "pvarium_add, instructions: $count (target: 5)$( ((count <= 5)) || echo "  MISSED")"
