#!/bin/bash
# What each script in benchmarks/ begins with. Such a script runs in the build directory, and its
# arguments are the MPI launcher.
# shellcheck disable=SC2034  # the variables are for those scripts
set -euo pipefail
provider=$PWD/.libs/libpvarium.so
source_dir=$(dirname "${BASH_SOURCE[0]}")/../..
open_mpicc=${OPEN_MPICC:-mpicc.openmpi}
launcher=("$@")
export PVARIUM_DIMS_ENGINE=own UCX_NET_DEVICES=lo FI_TCP_IFACE=lo
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_btl_tcp_if_include=lo OMPI_MCA_oob_tcp_if_include=lo

scratch=$(mktemp -d)
PVARIUM_LIVE_DIR=$(mktemp -d -p /dev/shm)
export PVARIUM_LIVE_DIR
trap 'rm -r "$scratch" "$PVARIUM_LIVE_DIR"' EXIT

# needs COMMAND WHAT ADVICE: ends the benchmark if the command is missing.
needs() {
    if ! command -v "$1" >/dev/null; then
        echo "$2: not measured. $3"
        exit 0
    fi
}

# ---- Figures ----

# nth N NUMBER...: the Nth smallest.
nth() {
    printf '%s\n' "${@:2}" | sort -n | sed -n "$1p"
}

# row LABEL MPIS-TIME OUR-TIME TARGET-RATIO
row() {
    awk -v label="$1" -v theirs="$2" -v ours="$3" -v target="$4" 'BEGIN {
        printf "%-34s %11s %8s %8.1fx %6dx%s\n", label, theirs, ours, theirs / ours, target,
            (theirs / ours < target ? "  MISSED" : "") }'
}

# limit_row LABEL FIGURE [MOST]
limit_row() {
    printf '%-54s %7d %7s%s\n' "$1" "$2" "${3:--}" "$( (($2 <= ${3:-$2})) || echo "  MISSED")"
}

milliseconds_of() {
    local began=${EPOCHREALTIME//[.,]/}
    "$@" >"$scratch/page"
    echo $(((${EPOCHREALTIME//[.,]/} - began) / 1000))
}

# ---- Jobs ----

preloaded() {
    timeout 600 env LD_PRELOAD="$provider" "$@"
}

# live_job [--no-live] PROGRAM [ARG]...
live_job() {
    timeout 600 "${launcher[@]}" -n 2 ./pvarium run --quiet -o /dev/null "$@"
}

# ---- Instructions ----

rounds=10000
callgrind=(valgrind --tool=callgrind '--toggle-collect=measured_rounds*' --compress-strings=no)
watched=(LD_PRELOAD="$provider" PVARIUM_MAP=observe)

# per_round PROGRAM 'ARGUMENTS' [NAME=VALUE]...: all instructions of one round with itself.
per_round() {
    local arguments
    read -ra arguments <<<"$2"
    timeout 600 env "${@:3}" "${callgrind[@]}" --callgrind-out-file="$scratch/count" \
        "$1" "$rounds" "${arguments[@]}" 2>"$scratch/log" || { cat "$scratch/log" >&2 && false; }
    awk -v rounds="$rounds" '/^summary: / { printf "%.0f", $2 / rounds }' "$scratch/count"
}

# own_per_round [NAME=VALUE]...: the instructions in the provider of one round between two ranks,
# outside the functions that match $left_out. The MPI library's own vary with its polling, and so does the
# one jump that each poll of UCX takes in the provider.
own_per_round() {
    timeout 600 "${launcher[@]}" -n 2 env "${watched[@]}" "$@" "${callgrind[@]}" \
        --callgrind-out-file="$scratch/rank.%p" tools/bench/round "$rounds" 2>"$scratch/log"
    awk -v rounds="$rounds" -v left_out="${left_out:-^$}" '
        /^ob=/ { is_ours = /libpvarium|\/pvarium\/[^\/]*\.so/ }
        /^fn=/ { is_wanted = $0 !~ left_out && !/ucp_worker_progress/ }
        /^calls=/ { getline; next }
        is_ours && is_wanted && /^[0-9+*-]/ { sum += $2 }
        END { printf "%.0f", sum / rounds / 2 }' "$scratch"/rank.*
    rm "$scratch"/rank.*
}
