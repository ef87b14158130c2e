noinst_PROGRAMS += tools/examples/stencil
tools_examples_stencil_CPPFLAGS = $(MPI_CPPFLAGS)
tools_examples_stencil_LDADD = $(MPI_LIBS)

# -rpath makes libtool build shared objects, though they are never installed.
noinst_LTLIBRARIES += tools/examples/libpool.la tools/examples/libprofiler.la
tools_examples_libpool_la_SOURCES = tools/examples/pool.c tools/examples/pool.h
tools_examples_libpool_la_CPPFLAGS = -I$(top_srcdir)/src/include
tools_examples_libpool_la_LDFLAGS = -avoid-version -rpath /nowhere -Wl,-z,defs
tools_examples_libprofiler_la_SOURCES = tools/examples/profiler.c
tools_examples_libprofiler_la_CPPFLAGS = $(MPI_CPPFLAGS)
tools_examples_libprofiler_la_LDFLAGS = -avoid-version -rpath /nowhere
tools_examples_libprofiler_la_LIBADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/examples/ring
tools_examples_ring_CPPFLAGS = $(MPI_CPPFLAGS)
tools_examples_ring_LDFLAGS = -no-install
tools_examples_ring_LDADD = tools/examples/libpool.la $(MPI_LIBS)

.PHONY: example
example: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) all-am
	$(MPIEXEC) $(OVERSUBSCRIBE) -n 4 ./pvarium run -o stencil.json tools/examples/stencil
CLEANFILES += stencil.json
