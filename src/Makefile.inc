# Code that needs no MPI is compiled without its include path, so it cannot come to need it.

include_HEADERS = src/include/pvarium.h

noinst_LTLIBRARIES += libutil.la
libutil_la_SOURCES = \
	src/util/array.h \
	src/util/clock.h \
	src/util/cycles.c src/util/cycles.h \
	src/util/hash.h \
	src/util/human.c src/util/human.h \
	src/util/io.c src/util/io.h \
	src/util/keymap.c src/util/keymap.h \
	src/util/log.c src/util/log.h \
	src/util/memory.h \
	src/util/mpi_name.c src/util/mpi_name.h \
	src/util/nearest.c src/util/nearest.h \
	src/util/outfile.c src/util/outfile.h \
	src/util/random.h \
	src/util/rangeset.c src/util/rangeset.h \
	src/util/symbols.c src/util/symbols.h \
	src/util/text.c src/util/text.h \
	src/util/unexport.c src/util/unexport.h \
	src/util/value.c src/util/value.h

# The provider needs only this part of the map.
noinst_LTLIBRARIES += libmethod.la
libmethod_la_SOURCES = src/connmap/method.c src/connmap/method.h

noinst_LTLIBRARIES += libconnmap.la
libconnmap_la_LIBADD = libmethod.la
libconnmap_la_SOURCES = \
	src/connmap/connmap.c src/connmap/connmap.h \
	src/connmap/display.c src/connmap/display.h \
	src/connmap/display_summary.c \
	src/connmap/display_table.c \
	src/connmap/majority.c src/connmap/majority.h \
	src/connmap/oddities.c src/connmap/oddities.h \
	src/connmap/reports.c src/connmap/reports.h

noinst_LTLIBRARIES += librankmap.la
librankmap_la_SOURCES = \
	src/rankmap/bitmap.c \
	src/rankmap/dense.c \
	src/rankmap/form.h \
	src/rankmap/ranges.c \
	src/rankmap/rankmap.c src/rankmap/rankmap.h \
	src/rankmap/strided.c

noinst_LTLIBRARIES += libplan.la
libplan_la_SOURCES = \
	src/plan/layout.c src/plan/layout.h \
	src/plan/names.h \
	src/plan/schedules.c src/plan/schedules.h \
	src/plan/select.c src/plan/select.h

noinst_LTLIBRARIES += libcore.la
libcore_la_CPPFLAGS = $(AM_CPPFLAGS) -Isrc/dims
libcore_la_SOURCES = \
	src/registry/choices.c src/registry/choices.h \
	src/registry/cvar.c src/registry/cvar.h \
	src/registry/entry.c src/registry/entry.h \
	src/registry/environment.c src/registry/environment.h \
	src/registry/events.c src/registry/events.h \
	src/registry/gate.c src/registry/gate.h \
	src/registry/handles.c src/registry/handles.h \
	src/registry/marks.c src/registry/marks.h \
	src/registry/origins.c src/registry/origins.h \
	src/registry/pvar_cells.c src/registry/pvar_cells.h \
	src/registry/pvar_view.c src/registry/pvar_view.h \
	src/registry/registry.c src/registry/registry.h \
	src/registry/row.c src/registry/row.h \
	src/registry/labels.h \
	src/registry/stopwatch.h \
	src/dims/balance.c src/dims/balance.h \
	src/dims/dims.c src/dims/dims.h \
	src/dims/divisors.c src/dims/divisors.h \
	src/dims/factor.c src/dims/factor.h \
	src/dims/inverse.h \
	src/dims/shapes.c src/dims/shapes.h \
	src/dims/trace.c src/dims/trace.h \
	src/dims/variables.c src/dims/variables.h \
	src/host/quirks.c src/host/quirks.h \
	src/traffic/count.h \
	src/traffic/peers.c src/traffic/peers.h \
	src/transport/channels.c src/transport/channels.h \
	src/transport/kinds.c src/transport/kinds.h \
	src/transport/ofi_api.h \
	src/transport/ofi_hook.c src/transport/ofi_hook.h \
	src/transport/ucx_lanes.c src/transport/ucx_lanes.h

noinst_PROGRAMS += src/dims/make_prime_table
BUILT_SOURCES = src/dims/prime_table.h
CLEANFILES += src/dims/prime_table.h
src/dims/prime_table.h: src/dims/make_prime_table$(EXEEXT)
	$(AM_V_GEN)src/dims/make_prime_table >$@.tmp && mv $@.tmp $@

noinst_LTLIBRARIES += libdocument.la
libdocument_la_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
libdocument_la_SOURCES = \
	src/client/choices.h \
	src/client/json_values.c src/client/json_values.h \
	src/reader/connections.c src/reader/connections.h \
	src/reader/schema.h \
	src/recorder/changes_section.c src/recorder/changes_section.h \
	src/recorder/communicators_section.c src/recorder/communicators_section.h \
	src/recorder/connections_section.c src/recorder/connections_section.h \
	src/recorder/document.c src/recorder/document.h \
	src/recorder/dump_pvars.c src/recorder/dump_pvars.h \
	src/recorder/function_names.h \
	src/recorder/map_warnings.c src/recorder/map_warnings.h \
	src/recorder/mpi_time.c src/recorder/mpi_time.h \
	src/recorder/report.c src/recorder/report.h \
	src/recorder/statistics.c src/recorder/statistics.h \
	src/recorder/summary.c src/recorder/summary.h \
	src/recorder/tally.c src/recorder/tally.h \
	src/recorder/traffic_section.c src/recorder/traffic_section.h \
	src/recorder/variables_section.c src/recorder/variables_section.h

noinst_LTLIBRARIES += libspool.la
libspool_la_CPPFLAGS = $(libdocument_la_CPPFLAGS)
libspool_la_SOURCES = \
	src/spool/directory.c src/spool/directory.h \
	src/spool/files.c src/spool/files.h \
	src/spool/process.c src/spool/process.h \
	src/spool/request.c src/spool/request.h

noinst_LTLIBRARIES += libexport.la
libexport_la_CPPFLAGS = $(libdocument_la_CPPFLAGS)
libexport_la_SOURCES = \
	src/export/csv.c src/export/csv.h \
	src/export/dump_metrics.c src/export/dump_metrics.h \
	src/export/job_metrics.c src/export/job_metrics.h \
	src/export/metric_names.c src/export/metric_names.h \
	src/export/metrics.c src/export/metrics.h \
	src/export/pvar_metrics.c src/export/pvar_metrics.h

noinst_LTLIBRARIES += libviewer.la
libviewer_la_CPPFLAGS = $(libdocument_la_CPPFLAGS)
libviewer_la_LIBADD = libexport.la libspool.la
libviewer_la_SOURCES = \
	src/viewer/condition.c src/viewer/condition.h \
	src/viewer/live_dump.c src/viewer/live_dump.h \
	src/viewer/live_job.c src/viewer/live_job.h \
	src/viewer/live_metrics.c src/viewer/live_metrics.h \
	src/viewer/progress.c src/viewer/progress.h

noinst_LTLIBRARIES += libdumpfile.la
libdumpfile_la_CPPFLAGS = $(libdocument_la_CPPFLAGS)
libdumpfile_la_SOURCES = \
	src/reader/dump.c src/reader/dump.h \
	src/reader/dump_file.c src/reader/dump_file.h \
	src/reader/shape.c src/reader/shape.h \
	src/reader/units.c src/reader/units.h \
	src/reader/values.c src/reader/values.h

noinst_LTLIBRARIES += libreport.la
libreport_la_CPPFLAGS = $(libdocument_la_CPPFLAGS) -Isrc/report
libreport_la_SOURCES = \
	src/report/chart_methods.c src/report/chart_ranks.c src/report/charts.h \
	src/report/diff.c src/report/diff_pvars.c src/report/diff.h \
	src/report/diff_digest.c src/report/diff_digest.h \
	src/report/digest.c src/report/digest.h \
	src/report/figures.c src/report/figures.h \
	src/report/find_connections.c src/report/find_cvars.c src/report/find_grid.c \
	src/report/find_incomplete.c src/report/find_stragglers.c src/report/find_tiny.c \
	src/report/findings.h \
	src/report/page.c src/report/page.h \
	src/report/phrases.c src/report/phrases.h \
	src/report/report.c src/report/report.h \
	src/report/sections_calls.c src/report/sections_job.c src/report/sections_messages.c \
	src/report/sections_variables.c src/report/sections.h \
	src/report/settings.c src/report/settings.h \
	src/report/terminal.c src/report/terminal.h \
	src/report/waiting.c src/report/waiting.h

# The page's files become the bytes of C strings. Its scripts are joined in this order.
PAGE_JS = src/report/page/types.js src/report/page/elements.js src/report/page/words.js \
	src/report/page/heatmaps.js src/report/page/bars.js src/report/page/main.js
PAGE_BYTES = src/report/page_html.inc src/report/page_style.inc src/report/page_script.inc
EXTRA_DIST += src/report/page/page.html src/report/page/page.css $(PAGE_JS)
BUILT_SOURCES += $(PAGE_BYTES)
CLEANFILES += $(PAGE_BYTES)
src/report/page_html.inc: src/report/page/page.html
src/report/page_style.inc: src/report/page/page.css
src/report/page_script.inc: $(PAGE_JS)
$(PAGE_BYTES):
	$(AM_V_GEN)$(MKDIR_P) $(@D) && od -An -v -tu1 $^ >$@.tmp && \
		sed -i -e 's/[0-9][0-9]*/&,/g' -e '$$a0' $@.tmp && mv $@.tmp $@

noinst_LTLIBRARIES += libclient.la
libclient_la_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS) $(MPI_CPPFLAGS)
libclient_la_SOURCES = \
	src/client/catalog.c src/client/catalog.h \
	src/client/datatypes.c src/client/datatypes.h \
	src/client/names.c src/client/names.h \
	src/client/reading.c src/client/reading.h \
	src/client/writing.c src/client/writing.h

# The host, and the algorithms that need nothing but its messages. A test drives them directly.
noinst_LTLIBRARIES += libmessages.la
libmessages_la_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
libmessages_la_SOURCES = \
	src/host/constants.def \
	src/host/functions.def \
	src/host/host.c src/host/host.h \
	src/host/tags.h \
	src/coll/butterfly.c src/coll/butterfly.h \
	src/coll/group.c src/coll/group.h \
	src/coll/partial.c src/coll/partial.h \
	src/coll/prefix.c src/coll/prefix.h \
	src/coll/scratch.c src/coll/scratch.h \
	src/coll/task.h \
	src/coll/tree.c src/coll/tree.h

# The provider. -z now: a first call must not wait for the dynamic linker.
lib_LTLIBRARIES = libpvarium.la
libpvarium_la_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
libpvarium_la_LDFLAGS = -version-info 0:0:0 -Wl,-z,defs -Wl,-z,now -Wl,-z,nodelete \
	-Wl,--version-script=$(top_srcdir)/src/wrap/exports.map
libpvarium_la_LIBADD = libmessages.la libcore.la libmethod.la libplan.la librankmap.la libutil.la
EXTRA_libpvarium_la_DEPENDENCIES = src/wrap/exports.map
EXTRA_DIST += src/wrap/exports.map
libpvarium_la_SOURCES = \
	src/host/variables.c src/host/variables.h \
	src/comm/comm.c src/comm/comm.h \
	src/comm/members.c src/comm/members.h \
	src/comm/neighbours.c src/comm/neighbours.h \
	src/comm/nodes.c src/comm/nodes.h \
	src/comm/roster.c src/comm/roster.h \
	src/comm/variables.c src/comm/variables.h \
	src/comm/window.c src/comm/window.h \
	src/comm/world.c src/comm/world.h \
	src/traffic/activity.c src/traffic/activity.h \
	src/traffic/call.c src/traffic/call.h \
	src/traffic/datatypes.c src/traffic/datatypes.h \
	src/traffic/guard.c src/traffic/guard.h \
	src/traffic/memo.c src/traffic/memo.h \
	src/traffic/mode.c src/traffic/mode.h \
	src/traffic/recall.h \
	src/traffic/relay.c src/traffic/relay.h \
	src/traffic/requests.c src/traffic/requests.h \
	src/traffic/shares.c src/traffic/shares.h \
	src/traffic/tallies.c src/traffic/tallies.h \
	src/traffic/transfers.c src/traffic/transfers.h \
	src/traffic/variables.c src/traffic/variables.h \
	src/traffic/families.def src/traffic/functions.def \
	src/traffic/collectives.def src/traffic/completion.def src/traffic/io.def \
	src/traffic/p2p.def src/traffic/rma.def src/traffic/setup.def \
	src/coll/agreement.c src/coll/agreement.h \
	src/coll/algorithms.c src/coll/algorithms.h \
	src/coll/arguments.c src/coll/arguments.h \
	src/coll/beat.c src/coll/beat.h \
	src/coll/board.c src/coll/board.h \
	src/coll/choice.c src/coll/choice.h \
	src/coll/hierarchy.c src/coll/hierarchy.h \
	src/coll/mapping.c src/coll/mapping.h \
	src/coll/node.c src/coll/node.h \
	src/coll/order.c src/coll/order.h \
	src/coll/packing.c src/coll/packing.h \
	src/coll/parent.c src/coll/parent.h \
	src/coll/quota.h \
	src/coll/shared.c src/coll/shared.h \
	src/coll/site.c src/coll/site.h \
	src/coll/variables.c src/coll/variables.h \
	src/transport/directory.c src/transport/directory.h \
	src/transport/map.c src/transport/map.h \
	src/transport/ob1_observer.c src/transport/ob1_observer.h \
	src/transport/observation.c src/transport/observation.h \
	src/transport/observer.h \
	src/transport/ofi_observer.c src/transport/ofi_observer.h \
	src/transport/ofi_sends.c src/transport/ofi_sends.h \
	src/transport/ofi_sends.def \
	src/transport/outlook.c src/transport/outlook.h \
	src/transport/probe.c src/transport/probe.h \
	src/transport/shm_observer.c \
	src/transport/teardown.c src/transport/teardown.h \
	src/transport/ucx_api.c src/transport/ucx_api.h \
	src/transport/ucx_observer.c src/transport/ucx_observer.h \
	src/transport/ucx_sends.def \
	src/transport/variables.c src/transport/variables.h \
	src/mpit/catalog.c src/mpit/catalog.h \
	src/mpit/categories.c \
	src/mpit/convert.c \
	src/mpit/cvar_handles.c \
	src/mpit/cvars.c \
	src/mpit/delivery.c src/mpit/delivery.h \
	src/mpit/enums.c \
	src/mpit/event_instances.c \
	src/mpit/event_types.c \
	src/mpit/events.h \
	src/mpit/host_cvar.c src/mpit/host_cvar.h \
	src/mpit/item.c src/mpit/item.h \
	src/mpit/mpit.h \
	src/mpit/objects.c src/mpit/objects.h \
	src/mpit/pvar_access.c \
	src/mpit/pvars.c \
	src/mpit/registrations.c \
	src/mpit/sessions.c src/mpit/sessions.h \
	src/mpit/shared.h \
	src/mpit/state.c src/mpit/state.h \
	src/mpit/variables.c src/mpit/variables.h \
	src/job/coordination.c src/job/coordination.h \
	src/job/dump.c src/job/dump.h \
	src/job/job.c src/job/job.h \
	src/job/live.c src/job/live.h \
	src/job/live_interface.h \
	src/job/publishing.c src/job/publishing.h \
	src/job/recorder_interface.h \
	src/job/variables.c src/job/variables.h \
	src/wrap/collectives.c src/wrap/collectives.h \
	src/wrap/counted.c src/wrap/counted.h \
	src/wrap/dims_create.c src/wrap/dims_create.h \
	src/wrap/errhandlers.c \
	src/wrap/exports.c \
	src/wrap/functions.def \
	src/wrap/lifetime.c src/wrap/lifetime.h \
	src/wrap/ofi.c \
	src/wrap/opal.c \
	src/wrap/pcontrol.c \
	src/wrap/routes.c src/wrap/routes.h \
	src/wrap/served.c src/wrap/served.h \
	src/wrap/symbols.def \
	src/wrap/ucx.c

# The recorder, which the provider loads from its own directory.
lib_LTLIBRARIES += libpvarium-recorder.la
libpvarium_recorder_la_CPPFLAGS = $(libclient_la_CPPFLAGS)
libpvarium_recorder_la_LDFLAGS = -module -avoid-version
libpvarium_recorder_la_LIBADD = libclient.la libspool.la libdocument.la libconnmap.la libutil.la \
	$(JANSSON_LIBS)
libpvarium_recorder_la_SOURCES = \
	src/recorder/contacts.c src/recorder/contacts.h \
	src/recorder/gather.c src/recorder/gather.h \
	src/recorder/jansson_binding.c src/recorder/jansson_functions.def \
	src/recorder/job_section.c src/recorder/job_section.h \
	src/recorder/map_display.c src/recorder/map_display.h \
	src/recorder/recorder.c \
	src/recorder/recording.h \
	src/recorder/sampler.c src/recorder/sampler.h \
	src/live/change.c src/live/change.h \
	src/live/cvar_values.c src/live/cvar_values.h \
	src/live/descriptions.c src/live/descriptions.h \
	src/live/errand.c src/live/errand.h \
	src/live/inbox.c src/live/inbox.h \
	src/live/journal.c src/live/journal.h \
	src/live/live.c \
	src/live/meeting.c src/live/meeting.h \
	src/live/place.c src/live/place.h \
	src/live/publisher.c src/live/publisher.h \
	src/live/pulse.c src/live/pulse.h \
	src/live/pvar_values.c src/live/pvar_values.h \
	src/live/readings.h \
	src/live/snapshot.c src/live/snapshot.h \
	src/live/vote.h
