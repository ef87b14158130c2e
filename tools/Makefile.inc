TOOL_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/tools $(OUTSIDE_CFLAGS)

noinst_LTLIBRARIES += libcommand.la
libcommand_la_CPPFLAGS = $(TOOL_CPPFLAGS)
libcommand_la_SOURCES = \
	tools/pvarium/child.c tools/pvarium/child.h \
	tools/pvarium/command.c tools/pvarium/command.h \
	tools/pvarium/cvar_check.c tools/pvarium/cvar_check.h \
	tools/pvarium/launcher.c tools/pvarium/launcher.h \
	tools/pvarium/live/chosen_job.c tools/pvarium/live/chosen_job.h \
	tools/pvarium/open_mpi.c tools/pvarium/open_mpi.h
COMMAND_LIBS = libcommand.la liboutside.la libcore.la $(OUTSIDE_LIBS)

# The command itself runs in every rank, so it does without these libraries.
noinst_LTLIBRARIES += liblookups.la
liblookups_la_CPPFLAGS = $(TOOL_CPPFLAGS) $(LOOKUPS_CFLAGS)
liblookups_la_SOURCES = \
	tools/pvarium/debug_info.c tools/pvarium/debug_info.h \
	tools/pvarium/lookups.c tools/pvarium/lookups.h
WRITER_LIBS = liblookups.la $(COMMAND_LIBS) $(LOOKUPS_LIBS) -l:libstdc++.so.6

bin_PROGRAMS += pvarium
pvarium_CPPFLAGS = $(TOOL_CPPFLAGS) $(LAYOUT_CPPFLAGS)
pvarium_LDADD = $(COMMAND_LIBS)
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
	tools/pvarium/main.c \
	tools/pvarium/map.c \
	tools/pvarium/missed_dump.c tools/pvarium/missed_dump.h \
	tools/pvarium/page_output.c tools/pvarium/page_output.h \
	tools/pvarium/refusal.c tools/pvarium/refusal.h \
	tools/pvarium/report.c \
	tools/pvarium/run.c \
	tools/pvarium/scaling.c \
	tools/pvarium/subcommands.h \
	tools/pvarium/summary.c

# The command knows the way to its other parts, so it is compiled again when that changes.
LAYOUT_CPPFLAGS = -DLIBDIR_FROM_BINDIR='"$(call relative_path,$(bindir),$(providerexecdir))"' \
	-DPKGLIBEXECDIR_FROM_BINDIR='"$(call relative_path,$(bindir),$(pkglibexecdir))"'
$(pvarium_OBJECTS): layout.stamp
# Only libtool sees DESTDIR, and minds no colon or comma there.
.PHONY: check-paths
check-paths:
	@$(srcdir)/share/check-paths '$(bindir)' '$(providerexecdir)' '$(pkglibexecdir)' \
		"$$(printf %s '$(DESTDIR)' | tr -d :,)"
LAYOUT = $(LAYOUT_CPPFLAGS) $(libpvarium_la_CPPFLAGS)
layout.stamp: check-paths
	@echo $(LAYOUT) | cmp -s - $@ || echo $(LAYOUT) >$@
CLEANFILES += layout.stamp

pkglibexec_PROGRAMS = pvarium-writer
pvarium_writer_CPPFLAGS = $(TOOL_CPPFLAGS)
pvarium_writer_LDADD = $(WRITER_LIBS)
pvarium_writer_SOURCES = \
	tools/pvarium/rescue.c tools/pvarium/rescue.h \
	tools/pvarium/watch.c tools/pvarium/watch.h \
	tools/pvarium/writer.c

pkglibexec_PROGRAMS += pvarium-snapshot
pvarium_snapshot_CPPFLAGS = $(TOOL_CPPFLAGS)
pvarium_snapshot_LDADD = $(WRITER_LIBS)
pvarium_snapshot_SOURCES = tools/pvarium/live/snapshot.c

pkglibexec_PROGRAMS += pvarium-forward
pvarium_forward_CPPFLAGS = $(TOOL_CPPFLAGS)
pvarium_forward_LDADD = $(COMMAND_LIBS)
pvarium_forward_SOURCES = tools/pvarium/forward.c

# runtimes.mk builds the helper once for each MPI.
EXTRA_DIST += $(HELPER_FILES)
HELPER_FILES = \
	tools/pvarium/helper/bench/cases.c tools/pvarium/helper/bench/cases.h \
	tools/pvarium/helper/bench/data.c tools/pvarium/helper/bench/data.h \
	tools/pvarium/helper/bench/main.c \
	tools/pvarium/helper/bench/measure.c tools/pvarium/helper/bench/measure.h \
	tools/pvarium/helper/bench/options.c tools/pvarium/helper/bench/options.h \
	tools/pvarium/helper/bench/group.c tools/pvarium/helper/bench/group.h \
	tools/pvarium/helper/bench/report.c tools/pvarium/helper/bench/report.h \
	tools/pvarium/helper/bench/timings.c tools/pvarium/helper/bench/timings.h \
	tools/pvarium/helper/bench/tuning.c tools/pvarium/helper/bench/tuning.h \
	tools/pvarium/helper/bench/tuning_report.c tools/pvarium/helper/bench/tuning_report.h \
	tools/pvarium/helper/bench/workload.c tools/pvarium/helper/bench/workload.h \
	tools/pvarium/helper/check.c \
	tools/pvarium/helper/common.c tools/pvarium/helper/common.h \
	tools/pvarium/helper/dims.c \
	tools/pvarium/helper/job.c \
	tools/pvarium/helper/list.c \
	tools/pvarium/helper/main.c \
	tools/pvarium/helper/setting.c tools/pvarium/helper/setting.h \
	tools/pvarium/helper/tasks.h

if HAVE_NCURSES
pkglibexec_PROGRAMS += pvarium-top
endif
pvarium_top_CPPFLAGS = $(TOOL_CPPFLAGS) $(NCURSES_CFLAGS)
pvarium_top_LDADD = $(WRITER_LIBS) $(NCURSES_LIBS)
pvarium_top_SOURCES = \
	tools/pvarium/live/top.c \
	tools/pvarium/live/top_table.c tools/pvarium/live/top_table.h

if HAVE_MICROHTTPD
pkglibexec_PROGRAMS += pvarium-serve
endif
pvarium_serve_CPPFLAGS = $(TOOL_CPPFLAGS) $(MICROHTTPD_CFLAGS)
pvarium_serve_LDADD = $(COMMAND_LIBS) $(MICROHTTPD_LIBS)
pvarium_serve_SOURCES = \
	tools/pvarium/live/serve.c \
	tools/pvarium/live/serve_clients.c tools/pvarium/live/serve_clients.h \
	tools/pvarium/live/serve_pages.c tools/pvarium/live/serve_pages.h

if IS_OPEN_MPI
OVERSUBSCRIBE = --oversubscribe
endif

include tools/docs/Makefile.inc
include tools/examples/Makefile.inc
include tools/bench/Makefile.inc
