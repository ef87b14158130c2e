libcore_la_SOURCES += \
	src/modules/machine/merge.c src/modules/machine/merge.h

liboutside_la_SOURCES += \
	src/modules/machine/outside/cpus.c src/modules/machine/outside/cpus.h \
	src/modules/machine/outside/findings.c src/modules/machine/outside/findings.h \
	src/modules/machine/outside/view.c

RUNTIME_FILES += \
	src/modules/machine/counters.c src/modules/machine/counters.h \
	src/modules/machine/module.c
