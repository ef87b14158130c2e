# Code that needs no MPI is compiled without its include path, so it cannot come to need it.

noinst_LTLIBRARIES += libutil.la
libutil_la_SOURCES = \
	src/util/array.h \
	src/util/clock.h \
	src/util/io.c src/util/io.h \
	src/util/log.c src/util/log.h \
	src/util/mpi_name.c src/util/mpi_name.h \
	src/util/nearest.c src/util/nearest.h \
	src/util/outfile.c src/util/outfile.h \
	src/util/rangeset.c src/util/rangeset.h \
	src/util/symbols.c src/util/symbols.h \
	src/util/text.c src/util/text.h \
	src/util/value.c src/util/value.h

noinst_LTLIBRARIES += libconnmap.la
libconnmap_la_SOURCES = \
	src/connmap/connmap.c src/connmap/connmap.h \
	src/connmap/method.c src/connmap/method.h

noinst_LTLIBRARIES += libcore.la
libcore_la_CPPFLAGS = $(AM_CPPFLAGS) -Isrc/dims
libcore_la_SOURCES = \
	src/registry/cvar.c src/registry/cvar.h \
	src/registry/handles.c src/registry/handles.h \
	src/registry/index_map.c src/registry/index_map.h \
	src/registry/labels.h \
	src/registry/meters.h \
	src/registry/pvar_view.c src/registry/pvar_view.h \
	src/registry/registry.c src/registry/registry.h \
	src/registry/variable.h \
	src/dims/balance.c src/dims/balance.h \
	src/dims/dims.c src/dims/dims.h \
	src/dims/divisors.c src/dims/divisors.h \
	src/dims/factor.c src/dims/factor.h \
	src/dims/trace.c src/dims/trace.h \
	src/dims/variables.c src/dims/variables.h \
	src/host/quirks.c src/host/quirks.h \
	src/transport/ucx_lanes.c src/transport/ucx_lanes.h

noinst_PROGRAMS += src/dims/make_prime_table
BUILT_SOURCES = src/dims/prime_table.h
CLEANFILES += src/dims/prime_table.h
src/dims/prime_table.h: src/dims/make_prime_table$(EXEEXT)
	$(AM_V_GEN)src/dims/make_prime_table >$@.tmp && mv $@.tmp $@
