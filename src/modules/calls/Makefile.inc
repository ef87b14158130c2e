liboutside_la_SOURCES += \
	src/modules/calls/outside/findings.c \
	src/modules/calls/outside/report.c src/modules/calls/outside/report.h \
	src/modules/calls/outside/view.c

RUNTIME_FILES += \
	src/modules/calls/activity.c src/modules/calls/activity.h \
	src/modules/calls/blocks.h \
	src/modules/calls/call.c src/modules/calls/call.h \
	src/modules/calls/collectives.def \
	src/modules/calls/completion.def \
	src/modules/calls/counters.c src/modules/calls/counters.h \
	src/modules/calls/families.def \
	src/modules/calls/files.c src/modules/calls/files.h \
	src/modules/calls/functions.def \
	src/modules/calls/io.def \
	src/modules/calls/module.c \
	src/modules/calls/overhead.c src/modules/calls/overhead.h \
	src/modules/calls/overlap.c src/modules/calls/overlap.h \
	src/modules/calls/p2p.def \
	src/modules/calls/relay.c src/modules/calls/relay.h \
	src/modules/calls/rma.def \
	src/modules/calls/setup.def \
	src/modules/calls/shares.c src/modules/calls/shares.h
