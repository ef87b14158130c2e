libdocument_la_SOURCES += \
	src/document/busy_time.c src/document/busy_time.h \
	src/document/census.c src/document/census.h \
	src/document/changes_section.c src/document/changes_section.h \
	src/document/communicators_section.c src/document/communicators_section.h \
	src/document/connections_section.c src/document/connections_section.h \
	src/document/contribution.c src/document/contribution.h \
	src/document/delivery.c src/document/delivery.h \
	src/document/distribution.c src/document/distribution.h \
	src/document/document.c src/document/document.h \
	src/document/dump_pvars.c src/document/dump_pvars.h \
	src/document/function_names.h \
	src/document/groups.c src/document/groups.h \
	src/document/holders.c src/document/holders.h \
	src/document/host_record.c src/document/host_record.h \
	src/document/host_traffic.c src/document/host_traffic.h \
	src/document/likeness.c src/document/likeness.h \
	src/document/map_warnings.c src/document/map_warnings.h \
	src/document/mpi_time.c src/document/mpi_time.h \
	src/document/parsing.c src/document/parsing.h \
	src/document/statistics.c src/document/statistics.h \
	src/document/summary.c src/document/summary.h \
	src/document/tally.c src/document/tally.h \
	src/document/terms.c src/document/terms.h \
	src/document/traffic_row.c src/document/traffic_row.h \
	src/document/traffic_section.c src/document/traffic_section.h \
	src/document/variables_section.c src/document/variables_section.h
