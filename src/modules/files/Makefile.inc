libcore_la_SOURCES += \
	src/modules/files/merge.c src/modules/files/merge.h

liboutside_la_SOURCES += \
	src/modules/files/outside/findings.c src/modules/files/outside/findings.h \
	src/modules/files/outside/view.c

RUNTIME_FILES += \
	src/modules/files/module.c \
	src/modules/files/paths.c src/modules/files/paths.h
