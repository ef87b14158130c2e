#!/bin/bash
# A scrape of `pvarium serve`.
# The ranks are simulated: their files are copies of a real rank's.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

needs ./pvarium-serve "A scrape" "This build has no pvarium serve."
scrape() {
    { printf 'GET /metrics HTTP/1.0\r\n\r\n' >&3 && cat <&3; } 3<>"/dev/tcp/127.0.0.1/$1"
}

times=() copy=$scratch/simulated
live_job tools/bench/live idle 8 >/dev/null &
job=$!
sleep 3
cp -a "$PVARIUM_LIVE_DIR" "$copy"
mv "$copy"/job-* "$copy/job-1"
tools/bench/copy_record "$copy/job-1" 256
PVARIUM_LIVE_DIR=$copy timeout 60 ./pvarium serve --listen 0 2>"$scratch/log" &
server=$!
sleep 1
port=$(sed -n 's|.*:\([0-9]*\)/metrics$|\1|p' "$scratch/log")
for _ in {1..11}; do times+=("$(milliseconds_of scrape "$port")"); done
kill $server
wait $server $job
printf '%-54s %7s %7s\n' "A scrape of $(grep -c '^pvarium_rank_info' "$scratch/page") simulated ranks" \
    used target
limit_row "milliseconds for $(grep -c '^pvarium_' "$scratch/page") series, median of 11" \
    "$(nth 6 "${times[@]}")" 99
