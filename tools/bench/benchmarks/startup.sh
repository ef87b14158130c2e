#!/bin/bash
# What pvarium adds to a job of 4 ranks that only starts and ends.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

turns=201

microseconds_of() {
    local began=${EPOCHREALTIME//[.,]/}
    timeout 60 "${launcher[@]}" -n 4 env "$@" tools/bench/empty_job
    echo $((${EPOCHREALTIME//[.,]/} - began))
}

alone=() bare=() run=()
for ((turn = 0; turn < turns; turn++)); do
    alone+=("$(microseconds_of)")
    bare+=("$(microseconds_of LD_PRELOAD="$provider")")
    run+=("$(microseconds_of ./pvarium run --quiet -o "$scratch/dump.json")")
done
median() {
    nth $((turns / 2 + 1)) "$@"
}
printf '%-54s %7s %7s\n' "An empty job of 4 ranks on $(nproc) cores, median of $turns" us target
limit_row "alone" "$(median "${alone[@]}")"
limit_row "added by a bare preload" $(($(median "${bare[@]}") - $(median "${alone[@]}"))) 2999
limit_row "added by pvarium run" $(($(median "${run[@]}") - $(median "${alone[@]}"))) 29999
