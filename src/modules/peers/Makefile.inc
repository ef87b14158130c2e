libcore_la_SOURCES += \
	src/modules/peers/peers.c src/modules/peers/peers.h

libreport_la_SOURCES += \
	src/modules/peers/outside/findings.c \
	src/modules/peers/outside/report.c
