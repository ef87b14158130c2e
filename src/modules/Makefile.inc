libcore_la_SOURCES += \
	src/modules/list.def \
	src/modules/merges.c

liboutside_la_SOURCES += \
	src/modules/views.c

RUNTIME_FILES += \
	src/modules/module.h

include src/modules/calls/Makefile.inc
include src/modules/collectives/Makefile.inc
include src/modules/communicators/Makefile.inc
include src/modules/dims/Makefile.inc
include src/modules/peers/Makefile.inc
include src/modules/transport/Makefile.inc
