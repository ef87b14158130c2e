libmethod_la_SOURCES += \
	src/connmap/method.c src/connmap/method.h

libconnmap_la_SOURCES += \
	src/connmap/connmap.c src/connmap/connmap.h \
	src/connmap/display.c src/connmap/display.h \
	src/connmap/display_summary.c \
	src/connmap/display_table.c \
	src/connmap/majority.c src/connmap/majority.h \
	src/connmap/oddities.c src/connmap/oddities.h \
	src/connmap/reports.c src/connmap/reports.h
