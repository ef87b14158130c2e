TEST_SUITES ?= unit mpi
SUBDIRS = $(TEST_SUITES)
DIST_SUBDIRS = unit mpi
EXTRA_DIST = cluster.sh data
