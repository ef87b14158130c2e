#!/bin/bash
# The memory of the peer counters in a large simulated job.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

limit_row "Bytes of counters for 26 of 1,000,000 peers" "$(tools/bench/peers)" 262143
