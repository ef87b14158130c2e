packagedir = $(pythondir)/pvarium
dist_package_DATA = $(call in_source,$(addprefix src/bindings/python/pvarium/,*.py py.typed))
EXTRA_DIST += pyproject.toml

# As source, since each Fortran compiler has its own form of modules.
dist_header_DATA = src/bindings/fortran/pvarium.f90
