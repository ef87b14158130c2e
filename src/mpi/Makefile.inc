libcore_la_SOURCES += \
	src/mpi/quirks.c src/mpi/quirks.h

RUNTIME_FILES += \
	src/mpi/cache.c src/mpi/cache.h \
	src/mpi/comm.c src/mpi/comm.h \
	src/mpi/comm_table.c src/mpi/comm_table.h \
	src/mpi/constants.def \
	src/mpi/datatypes.c src/mpi/datatypes.h \
	src/mpi/functions.def \
	src/mpi/guard.c src/mpi/guard.h \
	src/mpi/members.c src/mpi/members.h \
	src/mpi/mode.c src/mpi/mode.h \
	src/mpi/neighbours.c src/mpi/neighbours.h \
	src/mpi/nodes.c src/mpi/nodes.h \
	src/mpi/pmi.h \
	src/mpi/pmi_1.c \
	src/mpi/pmi_x.c \
	src/mpi/pmpi.c src/mpi/pmpi.h \
	src/mpi/presence.c src/mpi/presence.h \
	src/mpi/private_comm.c src/mpi/private_comm.h \
	src/mpi/status.h \
	src/mpi/survivors.c src/mpi/survivors.h \
	src/mpi/tags.h \
	src/mpi/team.c src/mpi/team.h \
	src/mpi/window.c src/mpi/window.h \
	src/mpi/workarounds.c src/mpi/workarounds.h \
	src/mpi/world.c src/mpi/world.h
