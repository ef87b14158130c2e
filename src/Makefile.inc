# Code that needs no MPI is compiled without its include path, so it cannot come to need it.

noinst_LTLIBRARIES += libutil.la
libutil_la_SOURCES = \
	src/util/array.h \
	src/util/clock.h \
	src/util/io.c src/util/io.h \
	src/util/log.c src/util/log.h \
	src/util/mpi_name.c src/util/mpi_name.h \
	src/util/nearest.c src/util/nearest.h \
	src/util/outfile.c src/util/outfile.h \
	src/util/rangeset.c src/util/rangeset.h \
	src/util/symbols.c src/util/symbols.h \
	src/util/text.c src/util/text.h \
	src/util/value.c src/util/value.h

noinst_LTLIBRARIES += libconnmap.la
libconnmap_la_SOURCES = \
	src/connmap/connmap.c src/connmap/connmap.h \
	src/connmap/method.c src/connmap/method.h
