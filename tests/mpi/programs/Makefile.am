AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/src -I$(top_srcdir)/tests $(CMOCKA_CFLAGS) $(MPI_CPPFLAGS)
AM_CFLAGS = -std=gnu11 -Wall -Wextra
LDADD = $(MPI_LIBS) $(CMOCKA_LIBS)
EXTRA_DIST = chaining_tool.c every_row.c failing_rank.c grid.F90 ofi_abi.c optional_mpi.c \
	own_json.c prober.c serial_mpi.c thread_ranks.c thread_spy.c ucx_user.c
noinst_HEADERS = coll_test.h pmpi_own.h job_test.h mpit_test.h traffic_test.h

check_PROGRAMS = coll_compare coll_errors coll_gpu coll_huge coll_lifetime coll_steering \
	collective_loop comm_maps dims_call dims_sweep endings frequent habits late_loader locking_library map_peers mishaps \
	mpit_catalog mpit_client mpit_concurrency \
	mpit_events mpit_handles mpit_pmpi_events mpit_pmpi_pvars mpit_library_cvars \
	mpit_library_pvars mpit_model mpit_objects mpit_sweep mpit_withdrawal overlapping planted profiler \
	random_talk script sites soak spawner steered traffic_collectives traffic_io traffic_p2p \
	traffic_rma traffic_rules traffic_threads workload
coll_lifetime_LDFLAGS = -export-dynamic
comm_maps_LDADD = $(top_builddir)/libcore.la $(LDADD)
late_loader_LDADD =
sites_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src/include
planted_CPPFLAGS = $(sites_CPPFLAGS)
planted_CFLAGS = $(sites_CFLAGS) -fno-inline -fno-optimize-sibling-calls
sites_CFLAGS = $(AM_CFLAGS) -g

# The same tests through the _c forms.
check_PROGRAMS += traffic_collectives_large traffic_io_large traffic_p2p_large traffic_rma_large
traffic_collectives_large_SOURCES = traffic_collectives.c
traffic_collectives_large_CFLAGS = $(AM_CFLAGS) -DLARGE
traffic_io_large_SOURCES = traffic_io.c
traffic_io_large_CFLAGS = $(AM_CFLAGS) -DLARGE
traffic_p2p_large_SOURCES = traffic_p2p.c
traffic_p2p_large_CFLAGS = $(AM_CFLAGS) -DLARGE
traffic_rma_large_SOURCES = traffic_rma.c
traffic_rma_large_CFLAGS = $(AM_CFLAGS) -DLARGE
