#!/bin/bash
# The gain that load-imbalance predicts, against that of evening out the same work.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"
needs jq "The predicted gain" "Install jq."

# milliseconds FILTER WORK...: a figure of the job's report.
milliseconds() {
    timeout 60 "${launcher[@]}" -n 2 ./pvarium run --quiet -o "$scratch/dump.json" \
        tools/bench/imbalance "${@:2}"
    ./pvarium report --json "$scratch/dump.json" | jq -r "[$1] | map(. * 1000 | round) | @tsv"
}

printf '%-54s %7s %7s\n' "Error of the predicted gain, on 2 ranks" % target
for work in "100 0" "80 20" "60 40"; do
    read -r before predicted < <(milliseconds \
        '.efficiency.seconds, (.findings[] | select(.id == "load-imbalance").seconds)' \
        "${work% *}" "${work#* }")
    gained=$((before - $(milliseconds .efficiency.seconds 50 50)))
    error=$((100 * (${predicted:-0} - gained) / gained))
    limit_row "${work/ / and } ms a step: ${predicted:-0} ms predicted, $gained gained" "${error#-}" 20
done
