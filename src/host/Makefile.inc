libcore_la_SOURCES += \
	src/host/quirks.c src/host/quirks.h

libmessages_la_SOURCES += \
	src/host/constants.def \
	src/host/functions.def \
	src/host/host.c src/host/host.h \
	src/host/tags.h \
	src/host/together.c src/host/together.h

libpvarium_la_SOURCES += \
	src/host/survivors.c src/host/survivors.h \
	src/host/variables.c src/host/variables.h \
	src/host/workarounds.c src/host/workarounds.h
