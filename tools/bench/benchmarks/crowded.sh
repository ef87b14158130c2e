#!/bin/bash
# The same as collectives, with 4 ranks on 2 cores: on one host, and then on two that talk over TCP.
# The MPI library yields the core while it waits, or it would lose everywhere by a time slice.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

make -s -C tests/mpi/shims yield.la >/dev/null
ranks=(taskset -c "0,1" env LD_PRELOAD="$provider:$PWD/tests/mpi/shims/.libs/yield.so"
    PVARIUM_COLL=select OMPI_MCA_mpi_yield_when_idle=1 "$PWD/tools/bench/collectives")
timeout 600 "${launcher[@]}" -n 4 "${ranks[@]}"

echo "On two hosts"
unset HYDRA_IFACE UCX_NET_DEVICES FI_TCP_IFACE OMPI_MCA_btl_tcp_if_include OMPI_MCA_oob_tcp_if_include
CLUSTER_HOSTS="node-a node-b" timeout 900 "$source_dir/tests/cluster.sh" \
    "${launcher[@]}" -host node-a:2,node-b:2 -n 4 "${ranks[@]}"
