libpvarium_la_SOURCES += \
	src/comm/comm.c src/comm/comm.h \
	src/comm/members.c src/comm/members.h \
	src/comm/neighbours.c src/comm/neighbours.h \
	src/comm/nodes.c src/comm/nodes.h \
	src/comm/roster.c src/comm/roster.h \
	src/comm/variables.c src/comm/variables.h \
	src/comm/window.c src/comm/window.h \
	src/comm/world.c src/comm/world.h
