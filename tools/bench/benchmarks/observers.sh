#!/bin/bash
# The instructions that observing a send takes on each transport layer.
# shellcheck source=tools/bench/common.sh
source "$(dirname "$0")/../common.sh"

# observer_row LAYER [NAME=VALUE]...: with counting off, all but the MPI_ symbols' jumps is observation.
observer_row() {
    local left_out='^fn=P?MPI_' shown
    shown=$(timeout 60 "${launcher[@]}" -n 2 env "${watched[@]}" "${@:2}" PVARIUM_MAP_DISPLAY=init \
        tools/bench/round 1 2>&1) || true
    if [[ $shown == *"summary: ($1)"* ]]; then
        limit_row "over $1" "$(own_per_round PVARIUM_TRAFFIC=off "${@:2}")" 15
    else
        echo "over $1: not measured, since this MPI does not run on it here"
    fi
}

needs valgrind "Observation of a send" "Install valgrind."
printf '%-54s %7s %7s\n' "Instructions for observing a send" added target
observer_row ucx MPIR_CVAR_NOLOCAL=1 MPIR_CVAR_CH4_NETMOD=ucx OMPI_MCA_pml=ucx \
    OMPI_MCA_pml_ucx_tls=any OMPI_MCA_pml_ucx_devices=any
observer_row ofi MPIR_CVAR_NOLOCAL=1 MPIR_CVAR_CH4_NETMOD=ofi FI_PROVIDER=tcp OMPI_MCA_pml=cm \
    OMPI_MCA_mtl=ofi OMPI_MCA_mtl_ofi_provider_include=tcp \
    OMPI_MCA_opal_common_ofi_provider_include=tcp
observer_row ob1 OMPI_MCA_pml=ob1
