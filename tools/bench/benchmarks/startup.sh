#!/bin/bash
# What pvarium adds to a job that only starts and ends.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

turns=${STARTUP_TURNS:-151}

# microseconds_of RANKS [WORD]...
microseconds_of() {
    local began=${EPOCHREALTIME//[.,]/}
    timeout 60 "${launcher[@]}" -n "$1" env "${@:2}" tools/bench/empty_job
    echo $((${EPOCHREALTIME//[.,]/} - began))
}

median() {
    nth $((turns / 2 + 1)) "$@"
}

# compare RANKS [MOST-FOR-A-PRELOAD MOST-FOR-RUN]
compare() {
    local alone=() bare=() run=() base
    for ((turn = 0; turn < turns; turn++)); do
        alone+=("$(microseconds_of "$1")")
        bare+=("$(microseconds_of "$1" LD_PRELOAD="$provider")")
        run+=("$(microseconds_of "$1" ./pvarium run --quiet -o "$scratch/dump.json")")
        rm "$scratch/dump.json"
    done
    base=$(median "${alone[@]}")
    printf '%-54s %7s %7s\n' "An empty job of $1 ranks on $(nproc) cores, median of $turns" us target
    limit_row "alone" "$base"
    limit_row "added by a bare preload" $(($(median "${bare[@]}") - base)) "${2:-}"
    limit_row "added by pvarium run" $(($(median "${run[@]}") - base)) "${3:-$((base * 12 / 100))}"
}

compare 4 2999 29999
compare 2
