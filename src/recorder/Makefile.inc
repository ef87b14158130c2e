libpvarium_recorder_la_SOURCES += \
	src/recorder/contacts.c src/recorder/contacts.h \
	src/recorder/exchange.c src/recorder/exchange.h \
	src/recorder/gather.c src/recorder/gather.h \
	src/recorder/jansson_binding.c src/recorder/jansson_functions.def \
	src/recorder/job_section.c src/recorder/job_section.h \
	src/recorder/map_display.c src/recorder/map_display.h \
	src/recorder/recorder.c \
	src/recorder/recording.h \
	src/recorder/sampler.c src/recorder/sampler.h
