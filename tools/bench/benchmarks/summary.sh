#!/bin/bash
# pvarium summary over a site's tree, whose dumps are links to that of a real job.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

timeout 600 "${launcher[@]}" -n 4 ./pvarium run --quiet -o "$scratch/job.json.gz" \
    tools/examples/stencil >/dev/null
mkdir -p "$scratch"/site/0/0
for job in {0..99}; do ln "$scratch/job.json.gz" "$scratch/site/0/0/$job.json.gz"; done
for day in {1..9}; do cp -al "$scratch"/site/0/{0,"$day"}; done
for user in {1..9}; do cp -al "$scratch"/site/{0,"$user"}; done

# In KiB.
peak_of() {
    ./pvarium summary "$1" >/dev/null &
    local peak=0 line
    while line=$(grep -s VmHWM "/proc/$!/status"); do
        peak=${line//[^0-9]/}
        sleep 0.05
    done
    wait $!
    echo "$peak"
}

printf '%-54s %7s %7s\n' "Dumps of 4 ranks, $(zcat "$scratch/job.json.gz" | wc -c) bytes each" used target
limit_row "1,000: peak KiB" "$(peak_of "$scratch/site/0")"
limit_row "10,000: milliseconds" "$(milliseconds_of peak_of "$scratch/site")" 59999
limit_row "  peak KiB" "$(<"$scratch/page")"
