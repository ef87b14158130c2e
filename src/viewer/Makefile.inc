libviewer_la_SOURCES += \
	src/viewer/condition.c src/viewer/condition.h \
	src/viewer/live_dump.c src/viewer/live_dump.h \
	src/viewer/live_job.c src/viewer/live_job.h \
	src/viewer/live_metrics.c src/viewer/live_metrics.h \
	src/viewer/progress.c src/viewer/progress.h
