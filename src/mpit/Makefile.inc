libclient_la_SOURCES += \
	src/mpit/client/catalog.c src/mpit/client/catalog.h \
	src/mpit/client/reading.c src/mpit/client/reading.h

libcore_la_SOURCES += \
	src/mpit/registry/attachment.c src/mpit/registry/attachment.h \
	src/mpit/registry/choices.c src/mpit/registry/choices.h \
	src/mpit/registry/cvar.c src/mpit/registry/cvar.h \
	src/mpit/registry/entry.c src/mpit/registry/entry.h \
	src/mpit/registry/environment.c src/mpit/registry/environment.h \
	src/mpit/registry/events.c src/mpit/registry/events.h \
	src/mpit/registry/handles.c src/mpit/registry/handles.h \
	src/mpit/registry/labels.h \
	src/mpit/registry/marks.c src/mpit/registry/marks.h \
	src/mpit/registry/origins.c src/mpit/registry/origins.h \
	src/mpit/registry/pvar_cells.c src/mpit/registry/pvar_cells.h \
	src/mpit/registry/pvar_view.c src/mpit/registry/pvar_view.h \
	src/mpit/registry/refcount.c src/mpit/registry/refcount.h \
	src/mpit/registry/registry.c src/mpit/registry/registry.h \
	src/mpit/registry/row.c src/mpit/registry/row.h \
	src/mpit/registry/stand_in.c src/mpit/registry/stand_in.h \
	src/mpit/registry/stopwatch.c src/mpit/registry/stopwatch.h

RUNTIME_FILES += \
	src/mpit/api/binding.c src/mpit/api/binding.h \
	src/mpit/api/catalog.c src/mpit/api/catalog.h \
	src/mpit/api/categories.c \
	src/mpit/api/convert.c \
	src/mpit/api/cvar_handles.c src/mpit/api/cvar_handles.h \
	src/mpit/api/cvars.c \
	src/mpit/api/delivery.c src/mpit/api/delivery.h \
	src/mpit/api/enums.c \
	src/mpit/api/event_instances.c \
	src/mpit/api/event_types.c \
	src/mpit/api/events.h \
	src/mpit/api/init.c \
	src/mpit/api/item.c src/mpit/api/item.h \
	src/mpit/api/mpit.h \
	src/mpit/api/objects.c src/mpit/api/objects.h \
	src/mpit/api/pmpi_cvar.c src/mpit/api/pmpi_cvar.h \
	src/mpit/api/pmpi_variables.c src/mpit/api/pmpi_variables.h \
	src/mpit/api/pvar_access.c \
	src/mpit/api/pvars.c \
	src/mpit/api/registrations.c \
	src/mpit/api/sessions.c src/mpit/api/sessions.h \
	src/mpit/api/shared.h \
	src/mpit/api/state.c src/mpit/api/state.h \
	src/mpit/api/variables.c src/mpit/api/variables.h

libvalues_la_SOURCES += \
	src/mpit/values/datatypes.c src/mpit/values/datatypes.h \
	src/mpit/values/env_lists.c src/mpit/values/env_lists.h \
	src/mpit/values/names.c src/mpit/values/names.h \
	src/mpit/values/translation.c src/mpit/values/translation.h
