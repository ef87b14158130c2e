libpvarium_la_SOURCES += \
	src/loader/errhandlers.c \
	src/loader/exports.c \
	src/loader/opal.c \
	src/loader/pcontrol.c \
	src/loader/sanitizer.c src/loader/sanitizer.h \
	src/loader/threadcomm.c \
	src/loader/visibility.c src/loader/visibility.h
