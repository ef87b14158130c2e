#!/bin/bash
# The page of a large dump.
# The browser's start and its screenshot are included, so a small page is timed too.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

sample=$source_dir/tests/data/dump-1-report.json flags=()
python3 "$source_dir/tools/bench/enlarge_dump.py" "$sample" 100000 >"$scratch/large.json"
printf '%-54s %7s %7s\n' "A dump of 100,000 ranks and $(du -m "$scratch/large.json" | cut -f1) MiB" \
    used target
limit_row "milliseconds to write its page" \
    "$(milliseconds_of ./pvarium report --html "$scratch/large.html" "$scratch/large.json")"
limit_row "kilobytes of the page" $(($(wc -c <"$scratch/large.html") / 1000)) 4999
needs chromium "Opening it" "Install Chromium."
./pvarium report --html "$scratch/small.html" "$sample"
[[ $(id -u) != 0 ]] || flags=(--no-sandbox)
for page in large small; do
    times=()
    for _ in {1..5}; do
        times+=("$(milliseconds_of timeout 60 chromium --headless "${flags[@]}" --no-proxy-server \
            --host-resolver-rules="MAP * ~NOTFOUND" --user-data-dir="$scratch/browser" \
            --window-size=1280,1400 --screenshot="$scratch/shot.png" "file://$scratch/$page.html" \
            2>/dev/null)")
    done
    limit_row "milliseconds until Chromium has drawn the $page page" "$(nth 3 "${times[@]}")" 2999
done
