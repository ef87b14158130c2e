libcore_la_SOURCES += \
	src/modules/regions/merge.c src/modules/regions/merge.h

liboutside_la_SOURCES += \
	src/modules/regions/outside/view.c

RUNTIME_FILES += \
	src/modules/regions/module.c \
	src/modules/regions/pcontrol.c src/modules/regions/pcontrol.h \
	src/modules/regions/regions.c src/modules/regions/regions.h
