libclient_la_SOURCES += \
	src/client/catalog.c src/client/catalog.h \
	src/client/datatypes.c src/client/datatypes.h \
	src/client/env_lists.c src/client/env_lists.h \
	src/client/names.c src/client/names.h \
	src/client/reading.c src/client/reading.h \
	src/client/writing.c src/client/writing.h
