noinst_PROGRAMS += tools/bench/pvar_read
tools_bench_pvar_read_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_pvar_read_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/map
tools_bench_map_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/tests $(OUTSIDE_CFLAGS)
tools_bench_map_LDADD = liboutside.la libcore.la $(OUTSIDE_LIBS)

noinst_PROGRAMS += tools/bench/scale
tools_bench_scale_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/tools -I$(top_srcdir)/tests \
	$(OUTSIDE_CFLAGS)
tools_bench_scale_LDADD = liboutside.la libcore.la $(OUTSIDE_LIBS)
tools_bench_scale_SOURCES = tools/bench/scale.c \
	tools/bench/simulated_job.c tools/bench/simulated_job.h

noinst_PROGRAMS += tools/bench/copy_record
tools_bench_copy_record_LDADD = libcore.la

noinst_PROGRAMS += tools/bench/empty_job
tools_bench_empty_job_CPPFLAGS = $(MPI_CPPFLAGS)
tools_bench_empty_job_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/imbalance
tools_bench_imbalance_CPPFLAGS = $(MPI_CPPFLAGS)
tools_bench_imbalance_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/peers
tools_bench_peers_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_peers_LDADD = libcore.la
tools_bench_peers_SOURCES = tools/bench/peers.c src/modules/peers/peers.c

noinst_PROGRAMS += tools/bench/rankmap
tools_bench_rankmap_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_rankmap_LDADD = libcore.la $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/round
tools_bench_round_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_round_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/collectives
tools_bench_collectives_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_collectives_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/live
tools_bench_live_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_live_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/call_cost
tools_bench_call_cost_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_call_cost_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/ping_pong
tools_bench_ping_pong_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_ping_pong_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/dims
tools_bench_dims_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_dims_LDADD = $(MPI_LIBS)
EXTRA_DIST += tools/bench/run tools/bench/common.sh tools/bench/benchmarks \
	tools/bench/enlarge_dump.py

.PHONY: bench
bench: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) all-am
	$(top_srcdir)/tools/bench/run $(MPIEXEC) $(OVERSUBSCRIBE)
