#!/bin/bash
# The time that pvarium adds to single calls, and to a ping-pong.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

under_run=(./pvarium run --quiet -o /dev/null)

# costs_under LABEL WORD...
costs_under() {
    local poll call latency added latencies=() shares=()
    read -r poll call < <(timeout 60 "${launcher[@]}" -n 1 "${@:2}" tools/bench/call_cost)
    for _ in {1..7}; do
        read -r latency added < <(timeout 60 "${launcher[@]}" -n 2 "${@:2}" tools/bench/ping_pong)
        latencies+=("$latency") shares+=("$added")
    done
    printf '%-54s %7s %7s\n' "$1" added target
    limit_row "picoseconds for a test that finds nothing" "$poll"
    limit_row "picoseconds for each of Irecv, Send and Wait" "$call"
    limit_row "ten-thousandths of a ping-pong of $(nth 4 "${latencies[@]}") ns" \
        "$(nth 4 "${shares[@]}")" 500
}

costs_under "Under pvarium run" "${under_run[@]}"
costs_under "The same with PVARIUM_SAMPLING=off" env PVARIUM_SAMPLING=off "${under_run[@]}"
costs_under "Under a bare preload" env LD_PRELOAD="$provider"
