libcore_la_SOURCES += \
	src/modules/transport/channels.c src/modules/transport/channels.h \
	src/modules/transport/links.c src/modules/transport/links.h \
	src/modules/transport/merge.c src/modules/transport/merge.h \
	src/modules/transport/observers/kinds.c src/modules/transport/observers/kinds.h \
	src/modules/transport/observers/ofi_api.h \
	src/modules/transport/observers/ofi_hook.c src/modules/transport/observers/ofi_hook.h \
	src/modules/transport/observers/ucx_lanes.c src/modules/transport/observers/ucx_lanes.h

liboutside_la_SOURCES += \
	src/modules/transport/outside/display.c src/modules/transport/outside/display.h \
	src/modules/transport/outside/display_summary.c \
	src/modules/transport/outside/display_table.c \
	src/modules/transport/outside/findings.c src/modules/transport/outside/findings.h \
	src/modules/transport/outside/metrics.c src/modules/transport/outside/metrics.h \
	src/modules/transport/outside/oddities.c src/modules/transport/outside/oddities.h \
	src/modules/transport/outside/section.c src/modules/transport/outside/section.h \
	src/modules/transport/outside/view.c

RUNTIME_FILES += \
	src/modules/transport/backoff.c src/modules/transport/backoff.h \
	src/modules/transport/directory.c src/modules/transport/directory.h \
	src/modules/transport/map.h \
	src/modules/transport/module.c \
	src/modules/transport/observation.c src/modules/transport/observation.h \
	src/modules/transport/observer.h \
	src/modules/transport/peer_table.c src/modules/transport/peer_table.h \
	src/modules/transport/probe.c src/modules/transport/probe.h \
	src/modules/transport/teardown.c src/modules/transport/teardown.h \
	src/modules/transport/variables.c src/modules/transport/variables.h \
	src/modules/transport/observers/hooks.c src/modules/transport/observers/hooks.h \
	src/modules/transport/observers/ob1_observer.c \
	src/modules/transport/observers/ob1_observer.h \
	src/modules/transport/observers/ofi_observer.c \
	src/modules/transport/observers/ofi_sends.c \
	src/modules/transport/observers/ofi_sends.def \
	src/modules/transport/observers/ofi_sends.h \
	src/modules/transport/observers/shm_observer.c \
	src/modules/transport/observers/ucx_api.c src/modules/transport/observers/ucx_api.h \
	src/modules/transport/observers/ucx_hooks.c \
	src/modules/transport/observers/ucx_observer.c \
	src/modules/transport/observers/ucx_observer.h \
	src/modules/transport/observers/ucx_sends.def
