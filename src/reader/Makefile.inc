libdocument_la_SOURCES += \
	src/reader/connections.c src/reader/connections.h \
	src/reader/flows.c src/reader/flows.h \
	src/reader/units.c src/reader/units.h

libdumpfile_la_SOURCES += \
	src/reader/dump.c src/reader/dump.h \
	src/reader/dump_file.c src/reader/dump_file.h \
	src/reader/shape.c src/reader/shape.h \
	src/reader/traffic.c src/reader/traffic.h \
	src/reader/values.c src/reader/values.h
