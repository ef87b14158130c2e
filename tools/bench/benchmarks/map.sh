#!/bin/bash
# Merging and printing the connection map of a large simulated job.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

figures=$(timeout 600 tools/bench/map)
printf '%-54s %7s %7s\n' "The map of 10,000 simulated hosts, 10 of them odd" used target
limit_row "milliseconds to merge and print" "${figures% *}" 4999
limit_row "peak MiB" "${figures#* }" 99
