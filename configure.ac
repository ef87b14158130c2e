AC_PREREQ([2.69])
AC_INIT([pvarium], [0.1.0])
AC_CONFIG_SRCDIR([src/mpit/registry/registry.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

PVARIUM_LAYOUT

AC_PROG_CC
LT_INIT([disable-static pic-only])
AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_once], [pthread])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings in the source as errors])])
AS_IF([test "x$enable_werror" = xyes], [AC_SUBST([WERROR], [-Werror])])

# libpvarium.so.MAJOR.MINOR.PATCH. docs/install.md says when each number rises.
AC_SUBST([PROVIDER_VERSION], [0.1.0])
AC_SUBST([PROVIDER_SONAME], [libpvarium.so.${PROVIDER_VERSION%%.*}])
AC_DEFINE_UNQUOTED([PROVIDER_SONAME], ["$PROVIDER_SONAME"], [The library that is preloaded.])

PVARIUM_MPI
PKG_CHECK_MODULES([OUTSIDE], [jansson >= 2.13 zlib])
PKG_CHECK_MODULES([LOOKUPS], [libdw hwloc >= 2.1])
PVARIUM_OPTIONAL([ncurses], [NCURSES], [ncursesw], [top])
PVARIUM_OPTIONAL([libmicrohttpd], [MICROHTTPD], [libmicrohttpd >= 0.9.71], [serve])
PVARIUM_TEST_TOOLS

AC_CONFIG_FILES([Makefile tests/Makefile tests/unit/Makefile tests/mpi/Makefile
  tests/mpi/programs/Makefile tests/mpi/shims/Makefile])
AC_OUTPUT

AC_MSG_NOTICE([pvarium $PACKAGE_VERSION is configured for
$mpi_verdict
  launcher:  $MPIEXEC
  command:   $INSTALLED_NAME, under $prefix
  top:       $top_verdict
  serve:     $serve_verdict
  Python:    $python_verdict
  tests:     $test_tools_verdict

Choose the MPIs with MPICC='WRAPPER...' and, if need be, the first one's launcher with MPIEXEC=...
])
