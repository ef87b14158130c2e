#!/bin/bash
# How soon a live job follows `pvarium set`.
# The pauses are long enough for the job to have calmed down.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

agreed=() local_ones=()
live_job tools/bench/live steady 45 &
for pause in 2.{1..7}; do
    sleep "$pause"
    agreed+=("$(milliseconds_of ./pvarium set PVARIUM_COLL=host)")
    sleep "$pause"
    local_ones+=("$(milliseconds_of ./pvarium set PVARIUM_QUIET=on)")
done
wait $!
printf '%-54s %7s %7s\n' "Milliseconds, the most of 7, with 100 allreduces a second" took target
limit_row "pvarium set, with agreement" "$(nth 7 "${agreed[@]}")" 2000
limit_row "pvarium set, local" "$(nth 7 "${local_ones[@]}")" 1000
