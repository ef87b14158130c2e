libpvarium_la_SOURCES += \
	src/wrap/collectives.c src/wrap/collectives.h \
	src/wrap/counted.c src/wrap/counted.h \
	src/wrap/dims_create.c src/wrap/dims_create.h \
	src/wrap/errhandlers.c \
	src/wrap/exports.c \
	src/wrap/functions.def \
	src/wrap/lifetime.c src/wrap/lifetime.h \
	src/wrap/opal.c \
	src/wrap/pcontrol.c \
	src/wrap/routes.c src/wrap/routes.h \
	src/wrap/sanitizer.c src/wrap/sanitizer.h \
	src/wrap/served.c src/wrap/served.h \
	src/wrap/symbols.def \
	src/wrap/threadcomm.c \
	src/wrap/visibility.c src/wrap/visibility.h
