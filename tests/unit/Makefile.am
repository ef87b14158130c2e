AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/src $(CMOCKA_CFLAGS) $(OUTSIDE_CFLAGS)
AM_CFLAGS = -std=gnu11 -Wall -Wextra
LDADD = $(top_builddir)/liboutside.la $(top_builddir)/libcore.la $(CMOCKA_LIBS) $(OUTSIDE_LIBS)
noinst_HEADERS = random_groups.h simulated.h unit.h

if HAVE_TEST_TOOLS
check_PROGRAMS = condensed connections connmap dims handles plan publishing races \
	rankmap refcount sampling starving transport util views writer
starving_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=reallocarray,--wrap=strdup \
	-Wl,--wrap=tsearch,--wrap=asprintf
TESTS = $(check_PROGRAMS)
LOG_COMPILER = timeout 300
else
check-local:
	@echo "make check needs cmocka, pytest and jsonschema: install them and configure again" >&2
	@false
endif
