libcore_la_SOURCES += \
	src/transport/channels.c src/transport/channels.h \
	src/transport/kinds.c src/transport/kinds.h \
	src/transport/ofi_api.h \
	src/transport/ofi_hook.c src/transport/ofi_hook.h \
	src/transport/ucx_lanes.c src/transport/ucx_lanes.h

libpvarium_la_SOURCES += \
	src/transport/courtesy.c src/transport/courtesy.h \
	src/transport/directory.c src/transport/directory.h \
	src/transport/hooks.c src/transport/hooks.h \
	src/transport/map.c src/transport/map.h \
	src/transport/ob1_observer.c src/transport/ob1_observer.h \
	src/transport/observation.c src/transport/observation.h \
	src/transport/observer.h \
	src/transport/ofi_observer.c \
	src/transport/ofi_sends.c src/transport/ofi_sends.h \
	src/transport/ofi_sends.def \
	src/transport/outlook.c src/transport/outlook.h \
	src/transport/probe.c src/transport/probe.h \
	src/transport/shm_observer.c \
	src/transport/teardown.c src/transport/teardown.h \
	src/transport/ucx_api.c src/transport/ucx_api.h \
	src/transport/ucx_hooks.c \
	src/transport/ucx_observer.c src/transport/ucx_observer.h \
	src/transport/ucx_sends.def \
	src/transport/variables.c src/transport/variables.h
