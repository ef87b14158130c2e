libcore_la_SOURCES += \
	src/common/arena.c src/common/arena.h \
	src/common/array.h \
	src/common/bell.c src/common/bell.h \
	src/common/bits.h \
	src/common/buffer.c src/common/buffer.h \
	src/common/build_id.c src/common/build_id.h \
	src/common/clock.h \
	src/common/compiler.h \
	src/common/count.h \
	src/common/cursor.c src/common/cursor.h \
	src/common/cvar_names.h \
	src/common/cycles.c src/common/cycles.h \
	src/common/elf.c src/common/elf.h \
	src/common/hash.h \
	src/common/io.c src/common/io.h \
	src/common/keymap.c src/common/keymap.h \
	src/common/launchers.h \
	src/common/layout.c src/common/layout.h \
	src/common/loader_interface.h \
	src/common/log.c src/common/log.h \
	src/common/memory.h \
	src/common/mpi_name.c src/common/mpi_name.h \
	src/common/nearest.c src/common/nearest.h \
	src/common/older_dumps.c src/common/older_dumps.h \
	src/common/outfile.c src/common/outfile.h \
	src/common/outname.c src/common/outname.h \
	src/common/random.h \
	src/common/rangeset.c src/common/rangeset.h \
	src/common/run_notice.h \
	src/common/runtime_names.c src/common/runtime_names.h \
	src/common/scheduler.c src/common/scheduler.h \
	src/common/schema.h \
	src/common/spawn.c src/common/spawn.h \
	src/common/streams.c src/common/streams.h \
	src/common/symbols.c src/common/symbols.h \
	src/common/text.c src/common/text.h \
	src/common/thread.c src/common/thread.h \
	src/common/user.h \
	src/common/value.c src/common/value.h \
	src/common/rankmap/bitmap.c \
	src/common/rankmap/constants.h \
	src/common/rankmap/dense.c \
	src/common/rankmap/form.h \
	src/common/rankmap/ranges.c \
	src/common/rankmap/rankmap.c src/common/rankmap/rankmap.h \
	src/common/rankmap/strided.c

liboutside_la_SOURCES += \
	src/common/human.c src/common/human.h
