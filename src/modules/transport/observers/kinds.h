/* The kind of each layer's transports, by their names. Needs no MPI. */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVERS_KINDS_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVERS_KINDS_H

/* "rc_mlx5;mlx5_0:1" */
const char *kind_of_ucx_lane(const char *lane);

/* "verbs;ofi_rxm" */
const char *kind_of_ofi_provider(const char *provider);

const char *kind_of_btl(const char *btl);

#endif
