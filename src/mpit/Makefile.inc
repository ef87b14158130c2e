libpvarium_la_SOURCES += \
	src/mpit/catalog.c src/mpit/catalog.h \
	src/mpit/categories.c \
	src/mpit/convert.c \
	src/mpit/cvar_handles.c \
	src/mpit/cvars.c \
	src/mpit/delivery.c src/mpit/delivery.h \
	src/mpit/enums.c \
	src/mpit/event_instances.c \
	src/mpit/event_types.c \
	src/mpit/events.h \
	src/mpit/host_cvar.c src/mpit/host_cvar.h \
	src/mpit/item.c src/mpit/item.h \
	src/mpit/mpit.h \
	src/mpit/objects.c src/mpit/objects.h \
	src/mpit/pvar_access.c \
	src/mpit/pvars.c \
	src/mpit/registrations.c \
	src/mpit/sessions.c src/mpit/sessions.h \
	src/mpit/shared.h \
	src/mpit/state.c src/mpit/state.h \
	src/mpit/variables.c src/mpit/variables.h
