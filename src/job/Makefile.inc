libpvarium_la_SOURCES += \
	src/job/coordination.c src/job/coordination.h \
	src/job/dump.c src/job/dump.h \
	src/job/job.c src/job/job.h \
	src/job/live.c src/job/live.h \
	src/job/live_interface.h \
	src/job/publishing.c src/job/publishing.h \
	src/job/rank_limit.h \
	src/job/recorder_interface.h \
	src/job/roll_call.c src/job/roll_call.h \
	src/job/shortage.c src/job/shortage.h \
	src/job/variables.c src/job/variables.h

# For shortage.c.
libpvarium_la_LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=strdup \
	-Wl,--wrap=tsearch,--wrap=open_memstream,--wrap=asprintf,--wrap=__asprintf_chk
