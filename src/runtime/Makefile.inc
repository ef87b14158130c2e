libpvarium_la_SOURCES += \
	src/runtime/coordination.c src/runtime/coordination.h \
	src/runtime/dump.c src/runtime/dump.h \
	src/runtime/job.c src/runtime/job.h \
	src/runtime/live.c src/runtime/live.h \
	src/runtime/live_interface.h \
	src/runtime/publishing.c src/runtime/publishing.h \
	src/runtime/recorder_interface.h \
	src/runtime/roll_call.c src/runtime/roll_call.h \
	src/runtime/shortage.c src/runtime/shortage.h \
	src/runtime/sync_point.c src/runtime/sync_point.h \
	src/runtime/variables.c src/runtime/variables.h \
	src/runtime/wrappers/counted.c src/runtime/wrappers/counted.h \
	src/runtime/wrappers/functions.def \
	src/runtime/wrappers/lifetime.c src/runtime/wrappers/lifetime.h \
	src/runtime/wrappers/recall.h \
	src/runtime/wrappers/requests.c src/runtime/wrappers/requests.h \
	src/runtime/wrappers/routes.c src/runtime/wrappers/routes.h \
	src/runtime/wrappers/served.c src/runtime/wrappers/served.h \
	src/runtime/wrappers/symbols.def \
	src/runtime/wrappers/transfers.c src/runtime/wrappers/transfers.h

libpvarium_recorder_la_SOURCES += \
	src/runtime/live/change.c src/runtime/live/change.h \
	src/runtime/live/cvar_values.c src/runtime/live/cvar_values.h \
	src/runtime/live/descriptions.c src/runtime/live/descriptions.h \
	src/runtime/live/errand.c src/runtime/live/errand.h \
	src/runtime/live/inbox.c src/runtime/live/inbox.h \
	src/runtime/live/journal.c src/runtime/live/journal.h \
	src/runtime/live/live.c \
	src/runtime/live/meeting.c src/runtime/live/meeting.h \
	src/runtime/live/place.c src/runtime/live/place.h \
	src/runtime/live/publisher.c src/runtime/live/publisher.h \
	src/runtime/live/pulse.c src/runtime/live/pulse.h \
	src/runtime/live/pvar_values.c src/runtime/live/pvar_values.h \
	src/runtime/live/readings.h \
	src/runtime/live/snapshot.c src/runtime/live/snapshot.h \
	src/runtime/live/vote.h \
	src/runtime/recorder/contacts.c src/runtime/recorder/contacts.h \
	src/runtime/recorder/exchange.c src/runtime/recorder/exchange.h \
	src/runtime/recorder/gather.c src/runtime/recorder/gather.h \
	src/runtime/recorder/jansson_binding.c \
	src/runtime/recorder/jansson_functions.def \
	src/runtime/recorder/job_section.c src/runtime/recorder/job_section.h \
	src/runtime/recorder/map_display.c src/runtime/recorder/map_display.h \
	src/runtime/recorder/recorder.c \
	src/runtime/recorder/recording.h \
	src/runtime/recorder/sampler.c src/runtime/recorder/sampler.h

# For shortage.c.
libpvarium_la_LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=strdup \
	-Wl,--wrap=tsearch,--wrap=open_memstream,--wrap=asprintf,--wrap=__asprintf_chk
