SUBDIRS = unit mpi
EXTRA_DIST = cluster.sh data
