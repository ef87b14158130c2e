#!/bin/bash
# The share of HPCC's and LAMMPS's time that goes to pvarium, on 2 ranks of Open MPI. Whole jobs vary
# by more than the target, so perf samples one job, and the samples in pvarium's code are counted.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

for tool in jq perf "${open_mpicc/mpicc/mpiexec}"; do
    needs "$tool" "Programs under pvarium run" "Install $tool."
done
command=$PWD/pvarium
cd "$scratch"

# measure NAME PROGRAM [ARG]...
measure() {
    timeout 900 perf record -q -e cpu-clock -F 4999 -o samples -- \
        "${open_mpicc/mpicc/mpiexec}" -n 2 "$command" run --quiet -o dump.json "${@:2}" >output
    # The interval is the binomial one, which holds the true share 19 times in 20.
    perf script -i samples -F comm,ip,dso 2>/dev/null | awk -v name="$1" -v program="$2" \
        -v seconds="$(jq .job.wall_seconds dump.json)" -v own="$(jq .overhead.share dump.json)" '
        $1 == program || $1 ~ /^pvarium/ { all++; ours += $1 != program || $NF ~ /pvarium/ }
        END {
            share = ours / all
            printf "%-22s %6.1f s %6.2f%% +-%.2f%% %8.2f%% %6s%s\n", name, seconds, 100 * share,
                196 * sqrt(share * (1 - share) / all), 100 * own, "1%", (share > 0.01 ? "  MISSED" : "")
        }'
}

printf '%-22s %8s %15s %9s %6s\n' "Under pvarium run" job "in pvarium" "by dump" target
needs hpcc HPCC "Install hpcc."
# One value on each line, as HPL and PTRANS read them: an order of 5,000 on 1 x 2 ranks.
printf '%s\n' title title HPL.out 8 1 5000 1 80 0 1 1 2 16.0 1 2 1 4 1 2 1 1 1 1 1 1 2 64 0 0 1 8 \
    '#' 0 0 0 0 >hpccinf.txt
measure "HPCC, order 5,000" hpcc

needs lmp LAMMPS "Install lammps."
cat >in.liquid <<'INPUT'
lattice fcc 0.85
region cube block 0 12 0 12 0 12
create_box 1 cube
create_atoms 1 box
mass 1 1.0
velocity all create 1.5 4711
pair_style lj/cut 2.5
pair_coeff 1 1 1.0 1.0
fix move all nve
run 11000
INPUT
measure "LAMMPS, 6,912 atoms" lmp -in in.liquid -log none
