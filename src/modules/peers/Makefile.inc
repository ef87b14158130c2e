libcore_la_SOURCES += \
	src/modules/peers/merge.c src/modules/peers/merge.h \
	src/modules/peers/peers.c src/modules/peers/peers.h \
	src/modules/peers/slot.h

liboutside_la_SOURCES += \
	src/modules/peers/outside/findings.c \
	src/modules/peers/outside/report.c src/modules/peers/outside/report.h \
	src/modules/peers/outside/view.c

RUNTIME_FILES += \
	src/modules/peers/module.c \
	src/modules/peers/variables.c src/modules/peers/variables.h
