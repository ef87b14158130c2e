libpvarium_recorder_la_SOURCES += \
	src/live/change.c src/live/change.h \
	src/live/cvar_values.c src/live/cvar_values.h \
	src/live/descriptions.c src/live/descriptions.h \
	src/live/errand.c src/live/errand.h \
	src/live/inbox.c src/live/inbox.h \
	src/live/journal.c src/live/journal.h \
	src/live/live.c \
	src/live/meeting.c src/live/meeting.h \
	src/live/place.c src/live/place.h \
	src/live/publisher.c src/live/publisher.h \
	src/live/pulse.c src/live/pulse.h \
	src/live/pvar_values.c src/live/pvar_values.h \
	src/live/readings.h \
	src/live/snapshot.c src/live/snapshot.h \
	src/live/vote.h
