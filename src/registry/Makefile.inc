libcore_la_SOURCES += \
	src/registry/choices.c src/registry/choices.h \
	src/registry/cvar.c src/registry/cvar.h \
	src/registry/entry.c src/registry/entry.h \
	src/registry/environment.c src/registry/environment.h \
	src/registry/events.c src/registry/events.h \
	src/registry/gate.c src/registry/gate.h \
	src/registry/handles.c src/registry/handles.h \
	src/registry/marks.c src/registry/marks.h \
	src/registry/origins.c src/registry/origins.h \
	src/registry/pvar_cells.c src/registry/pvar_cells.h \
	src/registry/pvar_view.c src/registry/pvar_view.h \
	src/registry/registry.c src/registry/registry.h \
	src/registry/row.c src/registry/row.h \
	src/registry/labels.h \
	src/registry/stand_in.c src/registry/stand_in.h \
	src/registry/stopwatch.h
