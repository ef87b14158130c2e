if QUICK_CHECK
# These need no test program and no shim.
TEST_FILES = $(patsubst %,$(srcdir)/test_%.py,completion install man structure)
else
SUBDIRS = programs shims
TEST_FILES = $(srcdir)
endif
EXTRA_DIST = $(notdir $(wildcard $(srcdir)/*.py))

TEST_MARKS ?= not lengthy

# Choose tests with, for example: make check PYTEST_FLAGS='-k two_hosts'
check-local:
	TEST_BUILD='$(abs_top_builddir)' TEST_MPIEXEC='$(MPIEXEC)' \
	TEST_CC='$(CC) $(MPI_CPPFLAGS)' TEST_MPI_LIBS='$(MPI_LIBS)' \
	$(PYTHON) -B -m pytest -q -rsf -p no:cacheprovider -m '$(TEST_MARKS)' $(PYTEST_FLAGS) $(TEST_FILES)
