# PVARIUM_LAYOUT: where things are installed. A build that --program-suffix or its like renames
# keeps all its files under that name, so that builds for several MPIs can share a prefix.
AC_DEFUN([PVARIUM_LAYOUT], [
# Autoconf has doubled each $ for make.
renaming=$(printf '%s\n' "$program_transform_name" | sed 's/\$\$/$/g')
INSTALLED_NAME=$(echo pvarium | sed "$renaming")
AC_SUBST([INSTALLED_NAME])
# The command finds its helpers by their plain names.
program_transform_name="s,^pvarium\$\$,$INSTALLED_NAME,"

AC_SUBST([pkglibexecdir], ['${libexecdir}/${INSTALLED_NAME}'])
AC_SUBST([pkgdatadir], ['${datadir}/${INSTALLED_NAME}'])
AS_IF([test "$docdir" = '${datarootdir}/doc/${PACKAGE_TARNAME}'],
  [docdir='${datarootdir}/doc/${INSTALLED_NAME}'])
AM_CONDITIONAL([IS_RENAMED], [test "$INSTALLED_NAME" != pvarium])

PVARIUM_DIRECTORY([pkgconfigdir], [${libdir}/pkgconfig], [the pkg-config file])
PVARIUM_DIRECTORY([completiondir], [${datadir}/bash-completion/completions], [bash's completion])
PVARIUM_DIRECTORY([modulefiledir], [${datadir}/modulefiles], [the modulefiles])
PVARIUM_DIRECTORY([sitedumpdir], [${localstatedir}/log/pvarium], [the dumps of the site's module])
PVARIUM_PYTHON_SITE

path_error=`"$srcdir/share/check-paths" "$INSTALLED_NAME" "$prefix" "$exec_prefix" "$bindir" \
  "$libdir" "$libexecdir" "$includedir" "$datarootdir" "$datadir" "$mandir" "$docdir" \
  "$pkgconfigdir" "$completiondir" "$modulefiledir" "$sitedumpdir" \
  "$pythonsitedir" 2>&1` || AC_MSG_ERROR([$path_error])
])

# PVARIUM_DIRECTORY(NAME, DEFAULT, CONTENT): the option --with-NAME=DIR.
AC_DEFUN([PVARIUM_DIRECTORY], [
AC_ARG_WITH([$1], [AS_HELP_STRING([--with-$1=DIR], [where to put $3 @<:@$2@:>@])],
  [], [with_$1='$2'])
AS_CASE([$with_$1], [/*|'$'*], [],
  [AC_MSG_ERROR([--with-$1 takes an absolute directory, not '$with_$1'])])
AC_SUBST([$1], [$with_$1])
])

# PVARIUM_PYTHON_SITE: where a .pth file leads Python to the package. The package has a directory to
# itself, so that PYTHONPATH can name it without bringing along other packages.
AC_DEFUN([PVARIUM_PYTHON_SITE], [
AC_SUBST([pythondir], ['${pkgdatadir}/python'])
AS_IF([test "$prefix" = NONE], [python_prefix=$ac_default_prefix], [python_prefix=$prefix])
python_site=$(python3 -c 'import site; print(*site.getsitepackages(), site.getusersitepackages(), sep="\n")' \
  2>/dev/null | sed -n "s|^$python_prefix/lib|\${prefix}/lib|p" | sed 1q)
: "${with_pythonsitedir:=$python_site}"
AS_IF([test -z "$with_pythonsitedir"], [with_pythonsitedir='${pythondir}'
    python_verdict="put share/$INSTALLED_NAME/python into PYTHONPATH, or load the module"],
  [python_verdict="found through $with_pythonsitedir"])
PVARIUM_DIRECTORY([pythonsitedir], [the one of python3 under PREFIX], [the .pth file])
])
