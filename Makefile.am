ACLOCAL_AMFLAGS = -I m4
SUBDIRS = . tests

AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/src
AM_CFLAGS = -std=gnu11 -Wall -Wextra -Wconversion $(WERROR) -fvisibility=hidden

bin_PROGRAMS =
noinst_PROGRAMS =
noinst_LTLIBRARIES =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = README.md docs tools/quickstart

include src/Makefile.inc
include tools/Makefile.inc
include tests/fuzz/Makefile.inc

schemadir = $(pkgdatadir)/json-schemas
dist_schema_DATA = \
	json-schemas/bench.schema.json \
	json-schemas/diff.schema.json \
	json-schemas/dims.schema.json \
	json-schemas/dump.schema.json \
	json-schemas/get.schema.json \
	json-schemas/jobs.schema.json \
	json-schemas/list.schema.json
