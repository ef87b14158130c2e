#!/bin/bash
# What being live costs a loop of allreduces.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

with=() without=()
for _ in {1..61}; do
    without+=("$(live_job --no-live tools/bench/live loop)")
    with+=("$(live_job tools/bench/live loop)")
done
printf '%-54s %7s %7s\n' "Ten-thousandths of a loop of 8-byte allreduces" added target
limit_row "counting and timing, with --no-live" "$(nth 31 "${without[@]}")"
limit_row "being live, more" $(($(nth 31 "${with[@]}") - $(nth 31 "${without[@]}"))) 99
command -v valgrind >/dev/null || exit 0
dumped=(tools/bench/collectives Allreduce LD_PRELOAD="$provider" PVARIUM_OUTPUT=/dev/null)
limit_row "being live, in instructions for a lone rank's call" \
    $(($(per_round "${dumped[@]}" PVARIUM_LIVE=on) - $(per_round "${dumped[@]}")))
