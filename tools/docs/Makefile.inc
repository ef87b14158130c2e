noinst_PROGRAMS += tools/docs/outline
tools_docs_outline_CPPFLAGS = $(TOOL_CPPFLAGS) $(MPI_CPPFLAGS)
tools_docs_outline_LDADD = libclient.la liboutside.la libcore.la $(OUTSIDE_LIBS) $(MPI_LIBS)
EXTRA_DIST += tools/docs/library.py tools/docs/variables.py

.PHONY: docs
docs: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) all-am
	python3 -B $(top_srcdir)/tools/docs/variables.py . $(top_srcdir)/docs/variables.md
