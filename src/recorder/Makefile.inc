libdocument_la_SOURCES += \
	src/recorder/busy_time.c src/recorder/busy_time.h \
	src/recorder/census.c src/recorder/census.h \
	src/recorder/changes_section.c src/recorder/changes_section.h \
	src/recorder/communicators_section.c src/recorder/communicators_section.h \
	src/recorder/connections_section.c src/recorder/connections_section.h \
	src/recorder/delivery.c src/recorder/delivery.h \
	src/recorder/distribution.c src/recorder/distribution.h \
	src/recorder/document.c src/recorder/document.h \
	src/recorder/dump_pvars.c src/recorder/dump_pvars.h \
	src/recorder/function_names.h \
	src/recorder/groups.c src/recorder/groups.h \
	src/recorder/holders.c src/recorder/holders.h \
	src/recorder/host_record.c src/recorder/host_record.h \
	src/recorder/host_traffic.c src/recorder/host_traffic.h \
	src/recorder/likeness.c src/recorder/likeness.h \
	src/recorder/map_warnings.c src/recorder/map_warnings.h \
	src/recorder/mpi_time.c src/recorder/mpi_time.h \
	src/recorder/parsing.c src/recorder/parsing.h \
	src/recorder/report.c src/recorder/report.h \
	src/recorder/statistics.c src/recorder/statistics.h \
	src/recorder/summary.c src/recorder/summary.h \
	src/recorder/tally.c src/recorder/tally.h \
	src/recorder/terms.c src/recorder/terms.h \
	src/recorder/traffic_row.c src/recorder/traffic_row.h \
	src/recorder/traffic_section.c src/recorder/traffic_section.h \
	src/recorder/variables_section.c src/recorder/variables_section.h

libpvarium_recorder_la_SOURCES += \
	src/recorder/contacts.c src/recorder/contacts.h \
	src/recorder/exchange.c src/recorder/exchange.h \
	src/recorder/gather.c src/recorder/gather.h \
	src/recorder/jansson_binding.c src/recorder/jansson_functions.def \
	src/recorder/job_section.c src/recorder/job_section.h \
	src/recorder/map_display.c src/recorder/map_display.h \
	src/recorder/recorder.c \
	src/recorder/recording.h \
	src/recorder/sampler.c src/recorder/sampler.h
