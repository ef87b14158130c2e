libplan_la_SOURCES += \
	src/plan/layout.c src/plan/layout.h \
	src/plan/names.h \
	src/plan/schedules.c src/plan/schedules.h \
	src/plan/select.c src/plan/select.h
