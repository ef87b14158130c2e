# The libraries. Each folder's Makefile.inc adds its sources to them. Code is compiled without the
# include path of what it must not need.

header_HEADERS = src/include/pvarium.h

# No MPI and no JSON: for the job and for outside.
noinst_LTLIBRARIES += libcore.la
libcore_la_CPPFLAGS = $(AM_CPPFLAGS) -Isrc/modules/dims
libcore_la_SOURCES =

# MPI_T's constants, but none of its calls: for the job and for clients.
noinst_LTLIBRARIES += libvalues.la
libvalues_la_CPPFLAGS = $(AM_CPPFLAGS) $(MPI_CPPFLAGS)
libvalues_la_SOURCES =

noinst_LTLIBRARIES += libclient.la
libclient_la_CPPFLAGS = $(libvalues_la_CPPFLAGS)
libclient_la_LIBADD = libvalues.la
libclient_la_SOURCES =

# JSON, and all else that runs only outside the application's process.
noinst_LTLIBRARIES += liboutside.la
liboutside_la_CPPFLAGS = $(AM_CPPFLAGS) $(OUTSIDE_CFLAGS) -Isrc/views/report
liboutside_la_SOURCES =

# What runs in the job. runtimes.mk builds it once for each MPI.
RUNTIME_FILES =
RUNTIME_LINK_INPUTS = src/runtime/exports.map src/record/record.ld
RUNTIME_LINK_FLAGS = -static-libgcc -Wl,-z,defs -Wl,-z,now -Wl,-z,nodelete \
	-Wl,--version-script=$(top_srcdir)/src/runtime/exports.map -Wl,-T,$(top_srcdir)/src/record/record.ld
EXTRA_DIST += $(RUNTIME_FILES) $(RUNTIME_LINK_INPUTS)

# The loader, which is what users preload or link. It knows the way to the helpers.
providerexec_LTLIBRARIES = libpvarium.la
libpvarium_la_CPPFLAGS = $(AM_CPPFLAGS) \
	-DPKGLIBEXECDIR_FROM_LIBDIR='"$(call relative_path,$(providerexecdir),$(pkglibexecdir))"'
libpvarium_la_LDFLAGS = -version-number $(subst .,:,$(PROVIDER_VERSION)) \
	-Wl,-z,defs -Wl,-z,now -Wl,-z,nodelete -Wl,--version-script=$(top_srcdir)/src/loader/exports.map
libpvarium_la_LIBADD = libcore.la
EXTRA_libpvarium_la_DEPENDENCIES = src/loader/exports.map
EXTRA_DIST += $(EXTRA_libpvarium_la_DEPENDENCIES)
libpvarium_la_SOURCES =
$(libpvarium_la_OBJECTS): layout.stamp

include src/common/Makefile.inc
include src/record/Makefile.inc
include src/mpi/Makefile.inc
include src/mpit/Makefile.inc
include src/profile/Makefile.inc
include src/views/Makefile.inc
include src/modules/Makefile.inc
include src/runtime/Makefile.inc
include src/loader/Makefile.inc
include src/bindings/Makefile.inc
