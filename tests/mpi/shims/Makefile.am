AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/src -I$(top_srcdir)/tests $(MPI_CPPFLAGS)
AM_CFLAGS = -std=gnu11 -Wall -Wextra
# -rpath makes libtool build a shared object, though it is never installed.
AM_LDFLAGS = -module -avoid-version -rpath /nowhere

check_LTLIBRARIES = clock_step.la disconnect_spy.la fake_events.la fake_nodes.la fake_pvars.la \
	gpu_aware.la late_start.la meddler.la nap_spy.la network_disk.la odd_hostname.la pmpi_profiler.la \
	rival_json.la silent_opal.la slow_barrier.la slow_requests.la starve.la strange_ucx.la \
	t_init_spy.la yield.la
fake_pvars_la_LIBADD = $(MPI_LIBS)
starve_la_LIBADD = $(top_builddir)/libcore.la
