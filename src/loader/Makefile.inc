libpvarium_la_SOURCES += \
	src/loader/api.c \
	src/loader/early_tables.c src/loader/early_tables.h \
	src/loader/exports.c \
	src/loader/opal.c \
	src/loader/process.c \
	src/loader/redirection.c src/loader/redirection.h \
	src/loader/routed.def \
	src/loader/routes.c src/loader/routes.h \
	src/loader/runtimes.c src/loader/runtimes.h \
	src/loader/sanitizer.c src/loader/sanitizer.h \
	src/loader/table.h \
	src/loader/visibility.c src/loader/visibility.h
