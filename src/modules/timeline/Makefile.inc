libcore_la_SOURCES += \
	src/modules/timeline/edges.c src/modules/timeline/edges.h \
	src/modules/timeline/merge.c src/modules/timeline/merge.h

liboutside_la_SOURCES += \
	src/modules/timeline/outside/view.c

RUNTIME_FILES += \
	src/modules/timeline/module.c \
	src/modules/timeline/timeline.c src/modules/timeline/timeline.h
