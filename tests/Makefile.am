if QUICK_CHECK
TEST_SUITES ?= mpi
else
TEST_SUITES ?= unit mpi
endif
SUBDIRS = $(TEST_SUITES)
DIST_SUBDIRS = unit mpi
EXTRA_DIST = cluster.sh data slurm.sh
