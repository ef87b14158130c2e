#!/bin/bash
# What being live costs a rank that sleeps.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

read -ra without < <(live_job --no-live tools/bench/live idle 10)
live_job tools/bench/live idle 10 >"$scratch/idle" &
sleep 5
files=$(du -ck "$PVARIUM_LIVE_DIR"/*/rank-0 | tail -n 1 | cut -f 1)
wait $!
read -ra with <"$scratch/idle"
printf '%-54s %7s %7s\n' "An idle rank, over --no-live" added target
limit_row "microseconds of CPU in a second" $((with[0] - without[0])) 4999
limit_row "KiB resident and in its files" $((with[1] - without[1] + files)) 2047
