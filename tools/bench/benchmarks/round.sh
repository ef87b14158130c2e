#!/bin/bash
# The instructions that counting adds to a round of Irecv, Send and Wait.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

needs valgrind "Irecv, Send, Wait" "Install valgrind."
round=tools/bench/round
bare=$(per_round $round "")
on=$(per_round $round "" "${watched[@]}")
off=$(per_round $round "" "${watched[@]}" PVARIUM_TRAFFIC=off)
timed=$(per_round $round timers "${watched[@]}")
threads_bare=$(per_round $round threads)
threads=$(per_round $round threads "${watched[@]}")
dumping=("${watched[@]}" PVARIUM_OUTPUT=/dev/null PVARIUM_QUIET=on)
# Sampling takes many calls to settle, and the timeline's first bins are narrow.
many=500000
dumping+=(PVARIUM_LIVE=off) # valgrind would stop the rank for each turn of the recorder's thread
profiled=$(rounds=$many per_round $round "" "${dumping[@]}")
deep=$(per_round $round "" "${dumping[@]}" PVARIUM_CALL_DEPTH=2)
deeper=$(per_round $round "" "${dumping[@]}" PVARIUM_CALL_DEPTH=4)
threads_profiled=$(per_round $round threads "${dumping[@]}")
on_own=$(own_per_round)
off_own=$(own_per_round PVARIUM_TRAFFIC=off)
printf '%-54s %7s %7s\n' "Instructions for a round of 8-byte Irecv, Send, Wait" added target
limit_row "to self, over the MPI library's $bare" $((on - bare)) 60
limit_row "to self, traffic off" $((off - bare)) 30
limit_row "to another rank, through the observer" "$on_own" 60
limit_row "to another rank, traffic off" "$off_own" 30
limit_row "running timers, more for each call" $(((timed - on + 2) / 3)) 40
limit_row "under MPI_THREAD_MULTIPLE, over the MPI library's $threads_bare" $((threads - threads_bare))
limit_row "under run, with call sites and the timeline" $((profiled - bare)) 200
limit_row "  with PVARIUM_CALL_DEPTH=2" $((deep - bare))
limit_row "  with PVARIUM_CALL_DEPTH=4" $((deeper - bare))
limit_row "  under MPI_THREAD_MULTIPLE" $((threads_profiled - threads_bare))
for poll in test testany iprobe; do
    limit_row "an empty $poll under run" \
        $(($(rounds=$many per_round $round $poll "${dumping[@]}") - $(per_round $round $poll))) 20
done

needs "$open_mpicc" "Open MPI's monitoring" "Install Open MPI, or set OPEN_MPICC."
"$open_mpicc" -O2 -o "$scratch/peer" "$source_dir/tools/bench/round.c"
bare=$(per_round "$scratch/peer" "")
monitored=$(per_round "$scratch/peer" "" OMPI_MCA_pml_monitoring_enable=1)
limit_row "Open MPI's monitoring, over its own $bare" $((monitored - bare))
