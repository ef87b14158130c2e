AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/src -I$(top_srcdir)/tests $(CMOCKA_CFLAGS) $(MPI_CPPFLAGS)
AM_CFLAGS = -std=gnu11 -Wall -Wextra
LDADD = $(MPI_LIBS) $(CMOCKA_LIBS)
EXTRA_DIST = every_row.c grid.F90
noinst_HEADERS = hosts_own.h mpit_test.h

check_PROGRAMS = dims_call dims_sweep late_loader locking_library mpit_catalog mpit_concurrency \
	mpit_events mpit_handles mpit_host_events mpit_host_pvars mpit_library_cvars \
	mpit_library_pvars mpit_model mpit_objects mpit_sweep mpit_withdrawal profiler script
late_loader_LDADD =
