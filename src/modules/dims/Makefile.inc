libcore_la_SOURCES += \
	src/modules/dims/balance.c src/modules/dims/balance.h \
	src/modules/dims/dims.c src/modules/dims/dims.h \
	src/modules/dims/divisors.c src/modules/dims/divisors.h \
	src/modules/dims/factor.c src/modules/dims/factor.h \
	src/modules/dims/grid_search.c src/modules/dims/grid_search.h \
	src/modules/dims/pair.c src/modules/dims/pair.h \
	src/modules/dims/powers.h \
	src/modules/dims/shapes.c src/modules/dims/shapes.h \
	src/modules/dims/trace.c src/modules/dims/trace.h \
	src/modules/dims/variables.c src/modules/dims/variables.h

liboutside_la_SOURCES += \
	src/modules/dims/outside/findings.c src/modules/dims/outside/findings.h \
	src/modules/dims/outside/view.c

RUNTIME_FILES += \
	src/modules/dims/hooks.c src/modules/dims/hooks.h \
	src/modules/dims/module.c

noinst_PROGRAMS += src/modules/dims/make_prime_table
BUILT_SOURCES += src/modules/dims/prime_table.h
CLEANFILES += src/modules/dims/prime_table.h
src/modules/dims/prime_table.h: src/modules/dims/make_prime_table$(EXEEXT)
	$(AM_V_GEN)src/modules/dims/make_prime_table >$@.tmp && mv $@.tmp $@
