libcore_la_SOURCES += \
	src/modules/communicators/merge.c src/modules/communicators/merge.h

liboutside_la_SOURCES += \
	src/modules/communicators/outside/view.c

RUNTIME_FILES += \
	src/modules/communicators/items.c src/modules/communicators/items.h \
	src/modules/communicators/module.c
