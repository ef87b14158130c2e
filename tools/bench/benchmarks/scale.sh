#!/bin/bash
# The merge and the dump of simulated 3-D stencils, whose variables are those of a real one.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

timeout 600 "${launcher[@]}" -n 2 ./pvarium run --quiet --set PVARIUM_DUMP_RANKS=0 \
    -o "$scratch/model.json" tools/examples/stencil >/dev/null

# MPICH spins, so these 64 take turns as the tests' do.
cc -O2 -shared -fPIC -D_GNU_SOURCE -o "$scratch/yield.so" "$source_dir/tests/mpi/shims/yield.c"
printf '%-54s %7s %7s\n' "A stencil of 64 real ranks on $(nproc) cores" used target
for limit in 64 0; do
    job=(timeout 600 "${launcher[@]}" -n 64 env LD_PRELOAD="$scratch/yield.so" ./pvarium run --quiet
        --set PVARIUM_DUMP_RANKS="$limit" -o "$scratch/dump.json" tools/examples/stencil)
    limit_row "PVARIUM_DUMP_RANKS=$limit: milliseconds of the job" "$(milliseconds_of "${job[@]}")"
    limit_row "  kilobytes of the dump" $(($(wc -c <"$scratch/dump.json") / 1000))
done

printf '%-54s %7s %7s\n' "The dump of a simulated stencil" used target
earlier=
for grid in "25 20 20" "50 50 40" "100 100 100"; do
    read -r x y z <<<"$grid"
    ranks=$((x * y * z)) targets=()
    ((ranks < 1000000)) || targets=(9999 255 49999)
    figures=$(timeout 1200 tools/bench/scale "$scratch/model.json" "$scratch/dump.json" \
        "$x" "$y" "$z" 2>"$scratch/log") || { cat "$scratch/log" >&2 && false; }
    milliseconds=${figures% *}
    limit_row "$ranks ranks: the root's milliseconds" "$milliseconds" "${targets[0]:-}"
    [[ -z $earlier ]] ||
        limit_row "  in percent of a tenth of the ranks" $((100 * milliseconds / earlier)) 1200
    limit_row "  its peak MiB" "${figures#* }" "${targets[1]:-}"
    limit_row "  kilobytes of the dump" $(($(wc -c <"$scratch/dump.json") / 1000)) "${targets[2]:-}"
    earlier=$milliseconds
done
limit_row "  milliseconds for pvarium report" "$(milliseconds_of ./pvarium report "$scratch/dump.json")"
