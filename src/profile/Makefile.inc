libconnmap_la_SOURCES += \
	src/profile/connmap/connmap.c src/profile/connmap/connmap.h \
	src/profile/connmap/display.c src/profile/connmap/display.h \
	src/profile/connmap/display_summary.c \
	src/profile/connmap/display_table.c \
	src/profile/connmap/majority.c src/profile/connmap/majority.h \
	src/profile/connmap/oddities.c src/profile/connmap/oddities.h \
	src/profile/connmap/reports.c src/profile/connmap/reports.h

libdocument_la_SOURCES += \
	src/profile/document/busy_time.c src/profile/document/busy_time.h \
	src/profile/document/census.c src/profile/document/census.h \
	src/profile/document/changes_section.c src/profile/document/changes_section.h \
	src/profile/document/communicators_section.c src/profile/document/communicators_section.h \
	src/profile/document/connections_section.c src/profile/document/connections_section.h \
	src/profile/document/contribution.c src/profile/document/contribution.h \
	src/profile/document/delivery.c src/profile/document/delivery.h \
	src/profile/document/distribution.c src/profile/document/distribution.h \
	src/profile/document/document.c src/profile/document/document.h \
	src/profile/document/dump_pvars.c src/profile/document/dump_pvars.h \
	src/profile/document/function_names.h \
	src/profile/document/groups.c src/profile/document/groups.h \
	src/profile/document/holders.c src/profile/document/holders.h \
	src/profile/document/host_record.c src/profile/document/host_record.h \
	src/profile/document/host_traffic.c src/profile/document/host_traffic.h \
	src/profile/document/likeness.c src/profile/document/likeness.h \
	src/profile/document/map_warnings.c src/profile/document/map_warnings.h \
	src/profile/document/mpi_time.c src/profile/document/mpi_time.h \
	src/profile/document/parsing.c src/profile/document/parsing.h \
	src/profile/document/rank_time.c src/profile/document/rank_time.h \
	src/profile/document/statistics.c src/profile/document/statistics.h \
	src/profile/document/summary.c src/profile/document/summary.h \
	src/profile/document/tally.c src/profile/document/tally.h \
	src/profile/document/terms.c src/profile/document/terms.h \
	src/profile/document/time_shares.c src/profile/document/time_shares.h \
	src/profile/document/traffic_row.c src/profile/document/traffic_row.h \
	src/profile/document/traffic_section.c src/profile/document/traffic_section.h \
	src/profile/document/variables_section.c src/profile/document/variables_section.h \
	src/profile/dump/connections.c src/profile/dump/connections.h \
	src/profile/dump/flows.c src/profile/dump/flows.h \
	src/profile/dump/units.c src/profile/dump/units.h

libdumpfile_la_SOURCES += \
	src/profile/dump/dump.c src/profile/dump/dump.h \
	src/profile/dump/dump_file.c src/profile/dump/dump_file.h \
	src/profile/dump/shape.c src/profile/dump/shape.h \
	src/profile/dump/traffic.c src/profile/dump/traffic.h \
	src/profile/dump/values.c src/profile/dump/values.h

libmethod_la_SOURCES += \
	src/profile/connmap/method.c src/profile/connmap/method.h
