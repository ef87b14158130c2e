TOOL_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/tools $(JANSSON_CFLAGS)
from_bindir = $(shell realpath -ms --relative-to='$(bindir)' '$(1)')

noinst_LTLIBRARIES += libcommand.la
libcommand_la_CPPFLAGS = $(TOOL_CPPFLAGS)
libcommand_la_SOURCES = \
	tools/pvarium/command.c tools/pvarium/command.h \
	tools/pvarium/cvar_check.c tools/pvarium/cvar_check.h \
	tools/pvarium/live/chosen_job.c tools/pvarium/live/chosen_job.h
COMMAND_LIBS = libcommand.la libviewer.la libdumpfile.la libdocument.la libcore.la libconnmap.la \
	libutil.la $(JANSSON_LIBS)

bin_PROGRAMS += pvarium
pvarium_CPPFLAGS = $(TOOL_CPPFLAGS) \
	-DLIBDIR_FROM_BINDIR='"$(call from_bindir,$(libdir))"' \
	-DPKGLIBEXECDIR_FROM_BINDIR='"$(call from_bindir,$(pkglibexecdir))"'
pvarium_LDADD = libreport.la $(COMMAND_LIBS)
pvarium_SOURCES = \
	tools/pvarium/diff.c \
	tools/pvarium/diff_limits.c tools/pvarium/diff_limits.h \
	tools/pvarium/dump.c \
	tools/pvarium/dump_input.c tools/pvarium/dump_input.h \
	tools/pvarium/export.c \
	tools/pvarium/job_options.c tools/pvarium/job_options.h \
	tools/pvarium/launch.c tools/pvarium/launch.h \
	tools/pvarium/live/get.c \
	tools/pvarium/live/jobs.c \
	tools/pvarium/live/set.c \
	tools/pvarium/live/set_request.c tools/pvarium/live/set_request.h \
	tools/pvarium/live/snapshot.c \
	tools/pvarium/main.c \
	tools/pvarium/map.c \
	tools/pvarium/report.c \
	tools/pvarium/run.c \
	tools/pvarium/subcommands.h

pkglibexec_PROGRAMS = pvarium-helper
pvarium_helper_CPPFLAGS = $(TOOL_CPPFLAGS) $(MPI_CPPFLAGS)
pvarium_helper_LDADD = libcommand.la libclient.la libdocument.la libcore.la libutil.la \
	$(JANSSON_LIBS) $(MPI_LIBS) -lm
pvarium_helper_SOURCES = \
	tools/pvarium/helper/bench/cases.c tools/pvarium/helper/bench/cases.h \
	tools/pvarium/helper/bench/data.c tools/pvarium/helper/bench/data.h \
	tools/pvarium/helper/bench/main.c \
	tools/pvarium/helper/bench/measure.c tools/pvarium/helper/bench/measure.h \
	tools/pvarium/helper/bench/options.c tools/pvarium/helper/bench/options.h \
	tools/pvarium/helper/bench/report.c tools/pvarium/helper/bench/report.h \
	tools/pvarium/helper/check.c \
	tools/pvarium/helper/common.c tools/pvarium/helper/common.h \
	tools/pvarium/helper/dims.c \
	tools/pvarium/helper/job.c \
	tools/pvarium/helper/list.c \
	tools/pvarium/helper/main.c \
	tools/pvarium/helper/setting.c tools/pvarium/helper/setting.h \
	tools/pvarium/helper/tasks.h

pkglibexec_PROGRAMS += pvarium-top
pvarium_top_CPPFLAGS = $(TOOL_CPPFLAGS) $(NCURSES_CFLAGS)
pvarium_top_LDADD = $(COMMAND_LIBS) $(NCURSES_LIBS)
pvarium_top_SOURCES = \
	tools/pvarium/live/top.c \
	tools/pvarium/live/top_table.c tools/pvarium/live/top_table.h

pkglibexec_PROGRAMS += pvarium-serve
pvarium_serve_CPPFLAGS = $(TOOL_CPPFLAGS) $(MICROHTTPD_CFLAGS)
pvarium_serve_LDADD = $(COMMAND_LIBS) $(MICROHTTPD_LIBS)
pvarium_serve_SOURCES = \
	tools/pvarium/live/serve.c \
	tools/pvarium/live/serve_pages.c tools/pvarium/live/serve_pages.h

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

noinst_PROGRAMS += tools/bench/pvar_read
tools_bench_pvar_read_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_pvar_read_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/map
tools_bench_map_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
tools_bench_map_LDADD = libdocument.la libconnmap.la libutil.la $(JANSSON_LIBS)

noinst_PROGRAMS += tools/bench/peers
tools_bench_peers_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_peers_LDADD = libcore.la libutil.la

noinst_PROGRAMS += tools/bench/rankmap
tools_bench_rankmap_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_rankmap_LDADD = librankmap.la libutil.la $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/round
tools_bench_round_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_round_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/collectives
tools_bench_collectives_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_collectives_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/live
tools_bench_live_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_live_LDADD = $(MPI_LIBS)

noinst_PROGRAMS += tools/bench/dims
tools_bench_dims_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
tools_bench_dims_LDADD = $(MPI_LIBS)
EXTRA_DIST += tools/bench/run tools/bench/enlarge_dump.py

.PHONY: bench example
bench: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) all-am
	$(top_srcdir)/tools/bench/run $(MPIEXEC) $(OVERSUBSCRIBE)

if HOST_IS_OPEN_MPI
OVERSUBSCRIBE = --oversubscribe
endif
example: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) all-am
	$(MPIEXEC) $(OVERSUBSCRIBE) -n 4 ./pvarium run -o stencil.json tools/examples/stencil
CLEANFILES += stencil.json
