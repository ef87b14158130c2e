ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/src
BASE_CFLAGS = -std=gnu11 -Wall -Wextra
AM_CFLAGS = $(BASE_CFLAGS) -Wconversion $(WERROR) -fvisibility=hidden

bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
CLEANFILES =
EXTRA_DIST = .clang-format

include src/Makefile.inc
include tools/Makefile.inc
