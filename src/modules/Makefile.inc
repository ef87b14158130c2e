libcore_la_SOURCES += \
	src/modules/list.def \
	src/modules/merges.c

liboutside_la_SOURCES += \
	src/modules/views.c

RUNTIME_FILES += \
	src/modules/item_pvars.c src/modules/item_pvars.h \
	src/modules/module.h \
	src/modules/thread_region.h \
	src/modules/usage.c src/modules/usage.h

include src/modules/calls/Makefile.inc
include src/modules/collectives/Makefile.inc
include src/modules/communicators/Makefile.inc
include src/modules/dims/Makefile.inc
include src/modules/files/Makefile.inc
include src/modules/machine/Makefile.inc
include src/modules/peers/Makefile.inc
include src/modules/regions/Makefile.inc
include src/modules/sites/Makefile.inc
include src/modules/timeline/Makefile.inc
include src/modules/transport/Makefile.inc
include src/modules/waits/Makefile.inc
