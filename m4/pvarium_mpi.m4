# PVARIUM_MPI: choose the MPI libraries. Each gets a runtime, whose name is in RUNTIMES and whose
# flags are in runtime-flags.mk. The first is also that of the examples and the tests, and sets
# MPI_CPPFLAGS, MPI_LIBS, MPI_FLAVOR, MPI_NAME and MPIEXEC.
# A wrapper is asked for its flags and not used as CC, so that MPI-free code never sees mpi.h.
AC_DEFUN([PVARIUM_MPI], [
AC_ARG_VAR([MPICC], [MPI compiler wrappers, with spaces between (default: all that are found)])
AC_ARG_VAR([MPIEXEC], [launcher of the first MPI (default: the one beside its wrapper)])

# Sets mpi_abi, mpi_version, mpi_library, mpi_name, mpi_cppflags and mpi_libs, or fails.
pvarium_ask_wrapper () {
  mpi_cppflags= mpi_libs=
  mpi_command=`"$mpi_wrapper" -show 2>&AS_MESSAGE_LOG_FD` || return
  for flag in $mpi_command; do
    path=`echo "$flag" | cut -c3-`
    AS_CASE([$flag],
      [-I*], [mpi_cppflags="$mpi_cppflags -isystem $path"],
      [-D*], [mpi_cppflags="$mpi_cppflags $flag"],
      [-L/usr/lib/*-linux-gnu|-L/usr/lib64], [],
      [-L*], [mpi_libs="$mpi_libs $flag -Wl,-rpath,$path"],
      [-l*|-pthread|-Wl,--allow-shlib-undefined], [mpi_libs="$mpi_libs $flag"])
  done
  saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS
  CPPFLAGS="$CPPFLAGS $mpi_cppflags" LIBS="$mpi_libs $LIBS"
  AC_RUN_IFELSE([AC_LANG_SOURCE([[
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <stdio.h>
int main(void)
{
    static char text[MPI_MAX_LIBRARY_VERSION_STRING], version[32] = "0";
    int major, minor;
    Dl_info library;
    FILE *out = fopen("conftest.out", "w");
    MPI_Get_version(&major, &minor);
    MPI_Get_library_version(text, &minor);
    if (!out || major < 3 || !dladdr(dlsym(RTLD_NEXT, "PMPI_Comm_rank"), &library))
        return 1;
    int is_open_mpi = sscanf(text, "Open MPI v%31[^, ]", version) == 1;
#if defined OPEN_MPI
    const char *abi = "openmpi";
    sprintf(version, "%d.%d.%d", OMPI_MAJOR_VERSION, OMPI_MINOR_VERSION, OMPI_RELEASE_VERSION);
    is_open_mpi = 1;
#elif defined MPICH_VERSION
    const char *abi = "mpich";
    sprintf(version, "%.31s", MPICH_VERSION);
#elif MPI_ABI_VERSION == 1
    const char *abi = "abi";
    sscanf(text, "MPICH Version: %31s", version);
#endif
    fprintf(out, "%s %s %s %s %s\n", abi, version, library.dli_fname,
            is_open_mpi ? "Open MPI" : "MPICH", version);
    return fclose(out);
}]])],
    [read mpi_abi mpi_version mpi_library mpi_name <conftest.out], [mpi_abi=],
    [AC_MSG_ERROR([pvarium cannot be cross-compiled])])
  CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS
  test -n "$mpi_abi"
}

# MPICH comes first if it is there.
mpi_candidates=$MPICC
AS_IF([test -z "$MPICC"], [
  mpicc -v 2>&1 | grep -i '^mpicc for .*mpich' >/dev/null && mpi_candidates=mpicc
  mpi_candidates="$mpi_candidates mpicc.mpich mpicc-mpich /usr/lib64/mpich/bin/mpicc mpicc
    mpicc.openmpi mpicc-openmpi /usr/lib64/openmpi/bin/mpicc mpicc_abi"])

RUNTIMES= mpi_verdict=
: >runtime-flags.mk
for candidate in $mpi_candidates; do
  AS_IF([mpi_wrapper=`command -v "$candidate"`], [], [test -z "$MPICC"], [continue],
    [AC_MSG_ERROR([cannot find $candidate: install MPICH or Open MPI, or set MPICC])])
  AC_MSG_CHECKING([which MPI $mpi_wrapper has])
  AS_IF([pvarium_ask_wrapper], [AC_MSG_RESULT([$mpi_name, with the ABI '$mpi_abi'])],
    [test -z "$MPICC"], [AC_MSG_RESULT([none that works]); continue],
    [AC_MSG_FAILURE([$mpi_wrapper is not a working MPICH or Open MPI with a shared library])])
  runtime=$mpi_abi-$mpi_version
  AS_CASE(["$RUNTIMES "], [*" $runtime "*], [continue])
  AS_IF([test -z "$RUNTIMES"], [
    first_wrapper=$mpi_wrapper first_library=$mpi_library first_runtime=$runtime
    MPI_CPPFLAGS=$mpi_cppflags MPI_LIBS=$mpi_libs MPI_FLAVOR=$mpi_abi MPI_NAME=$mpi_name])
  RUNTIMES="$RUNTIMES $runtime"
  mpi_verdict="$mpi_verdict
  MPI:       $mpi_name ($mpi_wrapper)"
  cat >>runtime-flags.mk <<FLAGS
MPI_NAME_$runtime = $mpi_name
MPI_CPPFLAGS_$runtime = $mpi_cppflags
MPI_LIBS_$runtime = $mpi_libs
FLAGS
done
test -n "$RUNTIMES" || AC_MSG_ERROR([cannot find mpicc: install MPICH or Open MPI, or set MPICC])
AC_DEFINE_UNQUOTED([BUILT_MPI_NAME], ["$MPI_NAME"], [The first MPI of this build.])
AC_DEFINE_UNQUOTED([BUILT_MPI_LIBRARY], ["$first_library"], [Its shared library.])
AC_DEFINE_UNQUOTED([BUILT_RUNTIME], ["$first_runtime"], [Its runtime.])
AM_CONDITIONAL([IS_OPEN_MPI], [test "$MPI_FLAVOR" = openmpi])

AC_MSG_CHECKING([for the MPI launcher])
AS_IF([test -z "$MPIEXEC"], [
  MPIEXEC=`echo "$first_wrapper" | sed 's|mpicc_abi$|mpicc|; s|mpicc\([[^/]]*\)$|mpiexec\1|'`
  # Debian chooses its default compiler wrapper and launcher separately.
  AS_IF([test -x "$MPIEXEC.$MPI_FLAVOR"], [MPIEXEC=$MPIEXEC.$MPI_FLAVOR])
  AS_IF([test "$MPIEXEC" = "$first_wrapper" || test ! -x "$MPIEXEC"], [MPIEXEC=mpiexec])])
AC_MSG_RESULT([$MPIEXEC])

AC_SUBST([FIRST_MPICC], [$first_wrapper])
AC_SUBST([MPI_CPPFLAGS])
AC_SUBST([MPI_LIBS])
AC_SUBST([MPI_FLAVOR])
AC_SUBST([MPI_NAME])
AC_SUBST([RUNTIMES])
])
