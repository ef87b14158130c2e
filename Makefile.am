ACLOCAL_AMFLAGS = -I m4
SUBDIRS = . tests

AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/src
AM_CFLAGS = -std=gnu11 -Wall -Wextra -Wconversion $(WERROR) -fvisibility=hidden

bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = README.md runtimes.mk tools/make-deb tools/quickstart
DISTCLEANFILES = runtime-flags.mk

# make distcheck DISTCHECK_CONFIGURE_FLAGS=--disable-quick-check runs every test.
AM_DISTCHECK_CONFIGURE_FLAGS = --enable-quick-check MPICC='$(FIRST_MPICC)' MPIEXEC='$(MPIEXEC)' \
	PYTHON='$(PYTHON)'

if IS_RENAMED
providerexecdir = $(libdir)/$(INSTALLED_NAME)
headerdir = $(includedir)/$(INSTALLED_NAME)
else
providerexecdir = $(libdir)
headerdir = $(includedir)
endif

# $(call in_source,PATTERNS): the files of the source tree that match.
in_source = $(patsubst $(srcdir)/%,%,$(wildcard $(addprefix $(srcdir)/,$(1))))
# $(call relative_path,FROM,TO): the way between two installed directories, past symbolic links.
relative_path = $(shell realpath -m --relative-to="$(DESTDIR)$(1)" "$(DESTDIR)$(2)")

include src/Makefile.inc
include tools/Makefile.inc
include share/Makefile.inc
include tests/fuzz/Makefile.inc

runtimedir = $(providerexecdir)/pvarium
RUNTIME_TARGETS = $(RUNTIMES:%=.libs/pvarium/%.so)
RUNTIME_HELPERS = $(RUNTIMES:%=pvarium-helper-%)
all-local: $(RUNTIME_TARGETS) $(RUNTIME_HELPERS)
install-exec-local: install-runtimes
clean-local:
	rm -rf runtimes .libs/pvarium pvarium-helper-*

# By itself, this adds the build's MPIs to an installation of the same version.
.PHONY: install-runtimes
install-runtimes: $(RUNTIME_TARGETS) $(RUNTIME_HELPERS)
	$(MKDIR_P) "$(DESTDIR)$(runtimedir)" "$(DESTDIR)$(pkglibexecdir)"
	$(INSTALL_PROGRAM) $(RUNTIME_TARGETS) "$(DESTDIR)$(runtimedir)"
	$(INSTALL_PROGRAM) $(RUNTIME_HELPERS) "$(DESTDIR)$(pkglibexecdir)"

# Automake leaves this form of include to make.
-include runtime-flags.mk $(top_srcdir)/runtimes.mk
