AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/tests $(CMOCKA_CFLAGS) $(MPI_CPPFLAGS)
AM_CFLAGS = -std=gnu11 -Wall -Wextra
LDADD = $(MPI_LIBS) $(CMOCKA_LIBS)
noinst_HEADERS = hosts_own.h mpit_test.h

check_PROGRAMS = dims_call dims_sweep late_loader mpit_catalog mpit_handles mpit_host_pvars \
	profiler script
late_loader_LDADD =
