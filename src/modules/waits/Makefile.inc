libcore_la_SOURCES += \
	src/modules/waits/merge.c src/modules/waits/merge.h

liboutside_la_SOURCES += \
	src/modules/waits/outside/arrivals.c src/modules/waits/outside/arrivals.h \
	src/modules/waits/outside/findings.c src/modules/waits/outside/findings.h \
	src/modules/waits/outside/keys.c src/modules/waits/outside/keys.h \
	src/modules/waits/outside/view.c

RUNTIME_FILES += \
	src/modules/waits/module.c \
	src/modules/waits/polling.c src/modules/waits/polling.h \
	src/modules/waits/waits.c src/modules/waits/waits.h
