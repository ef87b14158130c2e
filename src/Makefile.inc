# The libraries. Each folder's Makefile.inc adds its sources to them.
# Code that needs no MPI is compiled without its include path, so it cannot come to need it.

header_HEADERS = src/include/pvarium.h

noinst_LTLIBRARIES += libutil.la
libutil_la_SOURCES =

# The provider needs only this part of the map.
noinst_LTLIBRARIES += libmethod.la
libmethod_la_SOURCES =

noinst_LTLIBRARIES += libconnmap.la
libconnmap_la_LIBADD = libmethod.la
libconnmap_la_SOURCES =

noinst_LTLIBRARIES += librankmap.la
librankmap_la_SOURCES =

noinst_LTLIBRARIES += libplan.la
libplan_la_SOURCES =

noinst_LTLIBRARIES += libcore.la
libcore_la_CPPFLAGS = $(AM_CPPFLAGS) -Isrc/modules/dims
libcore_la_SOURCES =

noinst_LTLIBRARIES += libdocument.la
libdocument_la_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
libdocument_la_SOURCES =

noinst_LTLIBRARIES += libspool.la
libspool_la_CPPFLAGS = $(libdocument_la_CPPFLAGS)
libspool_la_SOURCES =

noinst_LTLIBRARIES += libexport.la
libexport_la_CPPFLAGS = $(libdocument_la_CPPFLAGS)
libexport_la_SOURCES =

noinst_LTLIBRARIES += libviewer.la
libviewer_la_CPPFLAGS = $(libdocument_la_CPPFLAGS)
libviewer_la_LIBADD = libexport.la libspool.la
libviewer_la_SOURCES =

noinst_LTLIBRARIES += libdumpfile.la
libdumpfile_la_CPPFLAGS = $(libdocument_la_CPPFLAGS)
libdumpfile_la_SOURCES =

noinst_LTLIBRARIES += libreport.la
libreport_la_CPPFLAGS = $(libdocument_la_CPPFLAGS) -Isrc/views/report
libreport_la_SOURCES =

noinst_LTLIBRARIES += libclient.la
libclient_la_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS) $(MPI_CPPFLAGS)
libclient_la_SOURCES =

# The host, and the algorithms that need nothing but its messages. A test drives them directly.
noinst_LTLIBRARIES += libmessages.la
libmessages_la_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
libmessages_la_SOURCES =

# The provider. -z now: a first call must not wait for the dynamic linker.
providerexec_LTLIBRARIES = libpvarium.la
libpvarium_la_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
libpvarium_la_LDFLAGS = -version-number $(subst .,:,$(PROVIDER_VERSION)) \
	-Wl,-z,defs -Wl,-z,now -Wl,-z,nodelete -Wl,--version-script=$(top_srcdir)/src/loader/exports.map
libpvarium_la_LIBADD = libmessages.la libcore.la libmethod.la libplan.la librankmap.la libutil.la
EXTRA_libpvarium_la_DEPENDENCIES = src/loader/exports.map
EXTRA_DIST += src/loader/exports.map
libpvarium_la_SOURCES =

# The recorder, which the provider loads from its own directory.
providerexec_LTLIBRARIES += libpvarium-recorder.la
libpvarium_recorder_la_CPPFLAGS = $(libclient_la_CPPFLAGS)
libpvarium_recorder_la_LDFLAGS = -module -avoid-version
libpvarium_recorder_la_LIBADD = libclient.la libspool.la libdocument.la libconnmap.la libutil.la \
	$(JANSSON_LIBS)
libpvarium_recorder_la_SOURCES =

include src/common/Makefile.inc
include src/record/Makefile.inc
include src/mpi/Makefile.inc
include src/mpit/Makefile.inc
include src/profile/Makefile.inc
include src/views/Makefile.inc
include src/modules/calls/Makefile.inc
include src/modules/collectives/Makefile.inc
include src/modules/communicators/Makefile.inc
include src/modules/dims/Makefile.inc
include src/modules/peers/Makefile.inc
include src/modules/transport/Makefile.inc
include src/runtime/Makefile.inc
include src/loader/Makefile.inc
