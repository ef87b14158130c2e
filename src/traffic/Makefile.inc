libcore_la_SOURCES += \
	src/traffic/count.h \
	src/traffic/peers.c src/traffic/peers.h

libpvarium_la_SOURCES += \
	src/traffic/activity.c src/traffic/activity.h \
	src/traffic/blocks.h \
	src/traffic/call.c src/traffic/call.h \
	src/traffic/datatypes.c src/traffic/datatypes.h \
	src/traffic/files.c src/traffic/files.h \
	src/traffic/guard.c src/traffic/guard.h \
	src/traffic/memo.c src/traffic/memo.h \
	src/traffic/mode.c src/traffic/mode.h \
	src/traffic/overlap.c src/traffic/overlap.h \
	src/traffic/recall.h \
	src/traffic/relay.c src/traffic/relay.h \
	src/traffic/requests.c src/traffic/requests.h \
	src/traffic/shares.c src/traffic/shares.h \
	src/traffic/tallies.c src/traffic/tallies.h \
	src/traffic/transfers.c src/traffic/transfers.h \
	src/traffic/variables.c src/traffic/variables.h \
	src/traffic/families.def src/traffic/functions.def \
	src/traffic/collectives.def src/traffic/completion.def src/traffic/io.def \
	src/traffic/p2p.def src/traffic/rma.def src/traffic/setup.def
