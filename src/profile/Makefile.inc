libcore_la_SOURCES += \
	src/profile/aggregate.c src/profile/aggregate.h \
	src/profile/distribution.c src/profile/distribution.h \
	src/profile/efficiency.h \
	src/profile/flows.c src/profile/flows.h \
	src/profile/function_names.h \
	src/profile/groups.c src/profile/groups.h \
	src/profile/holders.c src/profile/holders.h \
	src/profile/item_rows.c src/profile/item_rows.h \
	src/profile/lookups.h \
	src/profile/merged_variable.c src/profile/merged_variable.h \
	src/profile/module_merge.h \
	src/profile/profile.c src/profile/profile.h \
	src/profile/rank_time.c src/profile/rank_time.h \
	src/profile/rank_values.c src/profile/rank_values.h \
	src/profile/statistics.c src/profile/statistics.h \
	src/profile/table.c src/profile/table.h \
	src/profile/connmap/connmap.c src/profile/connmap/connmap.h \
	src/profile/connmap/majority.c src/profile/connmap/majority.h \
	src/profile/connmap/method.c src/profile/connmap/method.h

liboutside_la_SOURCES += \
	src/profile/dump/connections.c src/profile/dump/connections.h \
	src/profile/dump/dump.c src/profile/dump/dump.h \
	src/profile/dump/dump_file.c src/profile/dump/dump_file.h \
	src/profile/dump/efficiency_key.c src/profile/dump/efficiency_key.h \
	src/profile/dump/frames.c src/profile/dump/frames.h \
	src/profile/dump/json_values.c src/profile/dump/json_values.h \
	src/profile/dump/member.h \
	src/profile/dump/module_view.h \
	src/profile/dump/pvars.c src/profile/dump/pvars.h \
	src/profile/dump/rows.c src/profile/dump/rows.h \
	src/profile/dump/shape.c src/profile/dump/shape.h \
	src/profile/dump/traffic.c src/profile/dump/traffic.h \
	src/profile/dump/units.c src/profile/dump/units.h \
	src/profile/dump/values.c src/profile/dump/values.h \
	src/profile/dump/variables.c src/profile/dump/variables.h \
	src/profile/dump/writer.c src/profile/dump/writer.h
