libcore_la_SOURCES += \
	src/dims/balance.c src/dims/balance.h \
	src/dims/dims.c src/dims/dims.h \
	src/dims/divisors.c src/dims/divisors.h \
	src/dims/factor.c src/dims/factor.h \
	src/dims/pair.c src/dims/pair.h \
	src/dims/powers.h \
	src/dims/grid_search.c src/dims/grid_search.h \
	src/dims/shapes.c src/dims/shapes.h \
	src/dims/trace.c src/dims/trace.h \
	src/dims/variables.c src/dims/variables.h

noinst_PROGRAMS += src/dims/make_prime_table
BUILT_SOURCES += src/dims/prime_table.h
CLEANFILES += src/dims/prime_table.h
src/dims/prime_table.h: src/dims/make_prime_table$(EXEEXT)
	$(AM_V_GEN)src/dims/make_prime_table >$@.tmp && mv $@.tmp $@
