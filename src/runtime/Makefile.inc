RUNTIME_FILES += \
	src/runtime/coordination.c src/runtime/coordination.h \
	src/runtime/entry.c \
	src/runtime/job.c src/runtime/job.h \
	src/runtime/modules.c src/runtime/modules.h \
	src/runtime/publishing.c src/runtime/publishing.h \
	src/runtime/shortage.c src/runtime/shortage.h \
	src/runtime/sync_point.c src/runtime/sync_point.h \
	src/runtime/variables.c src/runtime/variables.h \
	src/runtime/recorder/commit.c src/runtime/recorder/commit.h \
	src/runtime/recorder/cvar_change.c src/runtime/recorder/cvar_change.h \
	src/runtime/recorder/dump.c src/runtime/recorder/dump.h \
	src/runtime/recorder/ending.c src/runtime/recorder/ending.h \
	src/runtime/recorder/gathering.c src/runtime/recorder/gathering.h \
	src/runtime/recorder/heartbeat.c src/runtime/recorder/heartbeat.h \
	src/runtime/recorder/inbox.c src/runtime/recorder/inbox.h \
	src/runtime/recorder/items.c src/runtime/recorder/items.h \
	src/runtime/recorder/journal.c src/runtime/recorder/journal.h \
	src/runtime/recorder/live.c src/runtime/recorder/live.h \
	src/runtime/recorder/own_variables.c src/runtime/recorder/own_variables.h \
	src/runtime/recorder/place.c src/runtime/recorder/place.h \
	src/runtime/recorder/pmpi_variables.c src/runtime/recorder/pmpi_variables.h \
	src/runtime/recorder/sampler.c src/runtime/recorder/sampler.h \
	src/runtime/recorder/signals.c src/runtime/recorder/signals.h \
	src/runtime/recorder/watcher.c src/runtime/recorder/watcher.h \
	src/runtime/recorder/worker.c src/runtime/recorder/worker.h \
	src/runtime/wrappers/by_line.c src/runtime/wrappers/by_line.h \
	src/runtime/wrappers/cached.c src/runtime/wrappers/cached.h \
	src/runtime/wrappers/completion.c src/runtime/wrappers/completion.h \
	src/runtime/wrappers/counted.c src/runtime/wrappers/counted.h \
	src/runtime/wrappers/errhandlers.c src/runtime/wrappers/errhandlers.def \
	src/runtime/wrappers/extensions.h \
	src/runtime/wrappers/functions.def \
	src/runtime/wrappers/lifetime.c src/runtime/wrappers/lifetime.h \
	src/runtime/wrappers/pcontrol.c \
	src/runtime/wrappers/profiled.c src/runtime/wrappers/profiled.h \
	src/runtime/wrappers/lookup.h \
	src/runtime/wrappers/requests.c src/runtime/wrappers/requests.h \
	src/runtime/wrappers/routes.c src/runtime/wrappers/routes.h \
	src/runtime/wrappers/served.c src/runtime/wrappers/served.h \
	src/runtime/wrappers/symbols.def \
	src/runtime/wrappers/targets.h \
	src/runtime/wrappers/threadcomm.c \
	src/runtime/wrappers/transfers.c src/runtime/wrappers/transfers.h \
	src/runtime/wrappers/wrapping.h

# For shortage.c.
RUNTIME_LINK_FLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=strdup \
	-Wl,--wrap=tsearch,--wrap=open_memstream,--wrap=asprintf,--wrap=__asprintf_chk
