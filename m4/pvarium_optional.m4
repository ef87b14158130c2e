# PVARIUM_OPTIONAL(LIBRARY, VARIABLE, MODULE, SUBCOMMAND): a library that only one subcommand needs.
# Sets VARIABLE_CFLAGS, VARIABLE_LIBS and HAVE_VARIABLE, and SUBCOMMAND_verdict for the summary.
AC_DEFUN([PVARIUM_OPTIONAL], [
AC_ARG_WITH([$1],
  [AS_HELP_STRING([--without-$1], [leave out pvarium $4 (default: only if $1 is missing)])],
  [], [with_$1=auto])
have_$1=0
AS_CASE([$with_$1],
  [no], [$4_verdict="left out, by --without-$1"],
  [yes|auto], [PKG_CHECK_MODULES([$2], [$3],
    [have_$1=1 $4_verdict="built, with $1"],
    [$4_verdict="left out, since pkg-config finds no $3"])],
  [AC_MSG_ERROR([--with-$1 takes yes, no or auto. Name its place in PKG_CONFIG_PATH])])
AS_IF([test "$with_$1" = yes && test $have_$1 = 0],
  [AC_MSG_ERROR([--with-$1 was given, but pkg-config finds no $3])])
AC_DEFINE_UNQUOTED([HAVE_$2], [$have_$1], [1 if pvarium $4 is built, else 0.])
AM_CONDITIONAL([HAVE_$2], [test $have_$1 = 1])
])
