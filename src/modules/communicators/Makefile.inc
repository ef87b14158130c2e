libpvarium_la_SOURCES += \
	src/modules/communicators/variables.c src/modules/communicators/variables.h
