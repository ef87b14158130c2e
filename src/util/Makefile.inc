libutil_la_SOURCES += \
	src/util/array.h \
	src/util/bell.c src/util/bell.h \
	src/util/clock.h \
	src/util/compiler.h \
	src/util/cycles.c src/util/cycles.h \
	src/util/elf.c src/util/elf.h \
	src/util/hash.h \
	src/util/human.c src/util/human.h \
	src/util/io.c src/util/io.h \
	src/util/keymap.c src/util/keymap.h \
	src/util/log.c src/util/log.h \
	src/util/memory.h \
	src/util/mpi_name.c src/util/mpi_name.h \
	src/util/nearest.c src/util/nearest.h \
	src/util/older_dumps.c src/util/older_dumps.h \
	src/util/outfile.c src/util/outfile.h \
	src/util/outname.c src/util/outname.h \
	src/util/random.h \
	src/util/rangeset.c src/util/rangeset.h \
	src/util/scheduler.c src/util/scheduler.h \
	src/util/schema.h \
	src/util/streams.c src/util/streams.h \
	src/util/symbols.c src/util/symbols.h \
	src/util/text.c src/util/text.h \
	src/util/thread.c src/util/thread.h \
	src/util/value.c src/util/value.h
