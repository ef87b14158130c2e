SUBDIRS = programs shims
EXTRA_DIST = conftest.py dumps.py harness.py lives.py maps.py test_bench.py test_coexistence.py \
	test_collectives.py test_command.py test_diff.py test_dims.py test_dump.py test_export.py \
	test_findings.py test_library.py test_live.py test_live_set.py test_live_views.py \
	test_map.py test_map_command.py test_map_layers.py test_mpit.py test_programs.py \
	test_quickstart.py test_reader.py test_report.py test_report_page.py \
	test_structure.py test_traffic.py test_traffic_dump.py

# Choose tests with, for example: make check PYTEST_FLAGS='-k two_hosts'
check-local:
	TEST_BUILD='$(abs_top_builddir)' TEST_MPIEXEC='$(MPIEXEC)' \
	TEST_CC='$(CC) $(MPI_CPPFLAGS)' TEST_MPI_LIBS='$(MPI_LIBS)' \
	$(PYTHON) -B -m pytest -q -rsf -p no:cacheprovider $(PYTEST_FLAGS) $(srcdir)
