# PVARIUM_TEST_TOOLS: finds what only `make check` needs. Without it, the rest still builds.
AC_DEFUN([PVARIUM_TEST_TOOLS], [
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [test_tools_missing=" cmocka"])

AC_ARG_VAR([PYTHON], [Python 3 with pytest, jsonschema and pandas, for the tests])
AC_CACHE_CHECK([for Python with pytest, jsonschema and pandas], [ac_cv_path_PYTHON],
  [AC_PATH_PROGS_FEATURE_CHECK([PYTHON], [python3],
    [$ac_path_PYTHON -c 'import pandas, pytest; from jsonschema import Draft202012Validator' \
       2>/dev/null &&
       ac_cv_path_PYTHON=$ac_path_PYTHON ac_path_PYTHON_found=:],
    [ac_cv_path_PYTHON=no])])
PYTHON=$ac_cv_path_PYTHON
AS_IF([test "$PYTHON" = no], [test_tools_missing="$test_tools_missing pytest jsonschema pandas"])

AC_ARG_ENABLE([quick-check],
  [AS_HELP_STRING([--enable-quick-check], [have make check test only the installation])])
AM_CONDITIONAL([QUICK_CHECK], [test "x$enable_quick_check" = xyes])

AS_IF([test -z "$test_tools_missing"],
  [test_tools_verdict="make check"],
  [test_tools_verdict="unavailable without:$test_tools_missing"])
AM_CONDITIONAL([HAVE_TEST_TOOLS], [test -z "$test_tools_missing"])
])
