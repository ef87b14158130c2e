# PVARIUM_MPI: choose the MPI library. Sets MPI_CPPFLAGS, MPI_LIBS, MPI_FLAVOR, MPI_NAME and MPIEXEC.
# The wrapper is asked for its flags and not used as CC, so that MPI-free code never sees mpi.h.
AC_DEFUN([PVARIUM_MPI], [
AC_ARG_VAR([MPICC], [MPI compiler wrapper (default: MPICH's if there is one, else mpicc)])
AC_ARG_VAR([MPIEXEC], [MPI launcher (default: the one beside MPICC)])

AC_MSG_CHECKING([for the MPI compiler wrapper])
AS_IF([test -z "$MPICC"], [
  for candidate in mpicc mpicc.mpich mpicc-mpich /usr/lib64/mpich/bin/mpicc; do
    if $candidate -v 2>&1 | grep -i '^mpicc for .*mpich' >/dev/null; then
      MPICC=$candidate
      break
    fi
  done])
mpi_wrapper=`command -v "${MPICC:-mpicc}"` ||
  AC_MSG_ERROR([cannot find ${MPICC:-mpicc}: install MPICH or Open MPI, or set MPICC])
MPICC=$mpi_wrapper
AC_MSG_RESULT([$MPICC])

mpi_command=`"$MPICC" -show` || AC_MSG_ERROR([$MPICC does not answer -show with its flags])
for flag in $mpi_command; do
  path=`echo "$flag" | cut -c3-`
  AS_CASE([$flag],
    [-I*], [MPI_CPPFLAGS="$MPI_CPPFLAGS -isystem $path"],
    [-D*], [MPI_CPPFLAGS="$MPI_CPPFLAGS $flag"],
    [-L/usr/lib/*-linux-gnu|-L/usr/lib64], [],
    [-L*], [MPI_LIBS="$MPI_LIBS $flag -Wl,-rpath,$path"],
    [-l*|-pthread|-Wl,--allow-shlib-undefined], [MPI_LIBS="$MPI_LIBS $flag"])
done

AC_MSG_CHECKING([which MPI that is])
saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS
CPPFLAGS="$CPPFLAGS $MPI_CPPFLAGS" LIBS="$MPI_LIBS $LIBS"
AC_RUN_IFELSE([AC_LANG_SOURCE([[
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
int main(void)
{
    int major, minor;
    Dl_info library;
    FILE *out = fopen("conftest.out", "w");
    MPI_Get_version(&major, &minor);
    if (!out || major < 3 || !dladdr(dlsym(RTLD_NEXT, "PMPI_Init"), &library))
        return 1;
#ifdef OPEN_MPI
    fprintf(out, "openmpi %s Open MPI %d.%d.%d\n", library.dli_fname, OMPI_MAJOR_VERSION,
            OMPI_MINOR_VERSION, OMPI_RELEASE_VERSION);
#else
    fprintf(out, "mpich %s MPICH %s\n", library.dli_fname, MPICH_VERSION);
#endif
    return fclose(out);
}]])],
  [read MPI_FLAVOR mpi_library MPI_NAME <conftest.out],
  [AC_MSG_FAILURE([$MPICC is not a working MPICH or Open MPI with a shared library])],
  [AC_MSG_ERROR([pvarium cannot be cross-compiled])])
CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS
AC_MSG_RESULT([$MPI_NAME])
AC_DEFINE_UNQUOTED([BUILT_MPI_NAME], ["$MPI_NAME"], [The MPI that this build serves.])
AC_DEFINE_UNQUOTED([BUILT_MPI_LIBRARY], ["$mpi_library"], [Its shared library.])
AM_CONDITIONAL([IS_OPEN_MPI], [test "$MPI_FLAVOR" = openmpi])

AC_MSG_CHECKING([for the MPI launcher])
AS_IF([test -z "$MPIEXEC"], [
  MPIEXEC=`echo "$MPICC" | sed 's|mpicc\([[^/]]*\)$|mpiexec\1|'`
  # Debian chooses its default compiler wrapper and launcher separately.
  AS_IF([test -x "$MPIEXEC.$MPI_FLAVOR"], [MPIEXEC=$MPIEXEC.$MPI_FLAVOR])
  AS_IF([test "$MPIEXEC" = "$MPICC" || test ! -x "$MPIEXEC"], [MPIEXEC=mpiexec])])
AC_MSG_RESULT([$MPIEXEC])

AC_SUBST([MPI_CPPFLAGS])
AC_SUBST([MPI_LIBS])
AC_SUBST([MPI_FLAVOR])
AC_SUBST([MPI_NAME])
])
