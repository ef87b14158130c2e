#!/bin/bash
# How much slower real programs are under `pvarium run`, on 2 ranks. Whole jobs vary by more than
# the target, so a figure that is computed from their calls stands beside the measured one.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

needs jq "Programs under pvarium run" "Install jq."
build=$PWD
seconds_for_each=${PROGRAM_SECONDS:-110}
stencil=$build/tools/examples/stencil
under_run=("$build/pvarium" run --quiet -o "$scratch/dump.json")
cd "$scratch"

# time_pair NUMBER PROGRAM [ARG]...: prints a job's milliseconds alone, and under run. The two take
# turns to go first.
time_pair() {
    local job=(timeout 600 "${launcher[@]}" -n 2) alone=0 watched_by_run
    (($1 % 2 == 0)) || alone=$(milliseconds_of "${job[@]}" "${@:2}")
    watched_by_run=$(milliseconds_of "${job[@]}" "${under_run[@]}" "${@:2}")
    (($1 % 2 == 1)) || alone=$(milliseconds_of "${job[@]}" "${@:2}")
    echo "$alone $watched_by_run"
}

# percent_row LABEL PERCENT [MOST]
percent_row() {
    awk -v label="$1" -v percent="$2" -v most="${3:-}" 'BEGIN {
        printf "%-54s %6.2f%% %7s%s\n", label, percent, (most ? most "%" : "-"),
            (most && percent >= most ? "  MISSED" : "") }'
}

# The interval is that of the sign test, which holds the true median at least 9 times in 10.
measured_row() {
    local median interval
    read -r median interval < <(awk '{ print 100 * ($2 / $1 - 1) }' pairs | sort -g | awk '
        { slower[NR] = $1 }
        END {
            chance = 0.5 ^ NR
            for (tail = chance; tail <= 0.05; tail += chance) {
                edge++
                chance *= (NR - edge + 1) / edge
            }
            printf "%f %d pairs, %+.1f%% to %+.1f%%\n",
                (slower[int((NR + 1) / 2)] + slower[int(NR / 2) + 1]) / 2, NR, slower[edge],
                slower[NR + 1 - edge] }')
    percent_row "measured, median of $interval" "$median" 1
}

# calls_of PATTERN: a rank's mean calls of those functions, in the last job under run.
calls_of() {
    jq --arg name "^mpi_($1)_calls$" \
        '([.pvars[] | select(.name | test($name)).sum] | add // 0) / .job.ranks | floor' dump.json
}

# cost_row LABEL PICOSECONDS [MOST]: as a share of the caller's $milliseconds.
cost_row() {
    percent_row "$1" "$(awk "BEGIN { print $2 / $milliseconds / 1e7 }")" "${3:-}"
}

# compare NAME PROGRAM [ARG]...
compare() {
    local count=0 end=$((SECONDS + seconds_for_each)) times milliseconds polls others
    while ((count < 5 || SECONDS < end)); do
        time_pair $((count++)) "${@:2}"
    done >pairs
    mapfile -t times < <(cut -d ' ' -f 1 pairs)
    milliseconds=$(nth $(((count + 1) / 2)) "${times[@]}")
    polls=$(calls_of 'test|testany|testall|testsome|iprobe|improbe')
    others=$(($(calls_of '.*') - polls))
    printf '%-54s %7s %7s\n' "$1, $milliseconds ms alone" slower target
    measured_row
    cost_row "computed" $((polls * poll_cost + others * call_cost + start_cost * 10 ** 9)) 1
    cost_row "  $polls tests and probes" $((polls * poll_cost))
    cost_row "  $others other calls" $((others * call_cost))
    cost_row "  start and dump" $((start_cost * 10 ** 9))
}

costs_under() {
    timeout 60 "${launcher[@]}" -n 1 "$@" "$build/tools/bench/call_cost"
}

timed=$(costs_under "${under_run[@]}")
untimed=$(costs_under env LD_PRELOAD="$provider")
poll_cost=${timed% *} call_cost=${timed#* }
mapfile -t starts < <(for pair in {1..9}; do time_pair "$pair" "$stencil" 1; done |
    awk '{ print $2 - $1 }')
start_cost=$(nth 5 "${starts[@]}")
printf '%-54s %7s %7s\n' "What pvarium run costs a rank" added target
limit_row "picoseconds for a test that finds nothing" "$poll_cost"
limit_row "  of which counting, without timers" "${untimed% *}"
limit_row "picoseconds for each of Irecv, Send and Wait" "$call_cost"
limit_row "  of which counting, without timers" "${untimed#* }"
limit_row "milliseconds for start and dump, median of 9 pairs" "$start_cost"

compare "The stencil, 1,024 x 1,024 cells a rank" "$stencil" 4000 1024

needs hpcc HPCC "Install hpcc."
mpi_library=$(sed -n 's/^#define BUILT_MPI_LIBRARY "\(.*\)"$/\1/p' "$build/config.h")
if [[ $(ldd "$(command -v hpcc)") != *"=> $mpi_library "* ]]; then
    echo "HPCC: not measured, since it was built for another MPI"
    exit 0
fi
# One value on each line, as HPL and PTRANS read them: an order of 2,000 on 1 x 2 ranks.
printf '%s\n' title title HPL.out 8 1 2000 1 80 0 1 1 2 16.0 1 2 1 4 1 2 1 1 1 1 1 1 2 64 0 0 1 8 \
    '#' 0 0 0 0 >hpccinf.txt
compare "HPCC, order 2,000" hpcc
