# make fuzz: libFuzzer under AddressSanitizer, seeded. It needs Clang, whatever CC is.
FUZZ_CC = clang
FUZZ_RUNS = 20000
FUZZ_SEED = 1
FUZZ_CFLAGS = -std=gnu11 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	$(AM_CPPFLAGS) $(JANSSON_CFLAGS) -Isrc/modules/dims -Isrc/views/report
FUZZ_FLAGS = -seed=$(FUZZ_SEED) -timeout=20 -malloc_limit_mb=64 -verbosity=0 -print_funcs=0
EXTRA_DIST += tests/fuzz/dump.c tests/fuzz/fuzz.h tests/fuzz/mutate.c tests/fuzz/ranks.c \
	tests/fuzz/seed.json tests/fuzz/seed_condensed.json tests/fuzz/values.c
CLEANFILES += fuzz-dump fuzz-ranks fuzz-values

fuzz-ranks: tests/fuzz/ranks.c src/common/rangeset.c src/common/text.c
fuzz-values: tests/fuzz/values.c src/common/value.c src/common/text.c
fuzz-dump: tests/fuzz/dump.c tests/fuzz/mutate.c $(libdumpfile_la_SOURCES) $(libreport_la_SOURCES) \
	$(libexport_la_SOURCES) $(libconnmap_la_SOURCES) $(libmethod_la_SOURCES) \
	src/profile/dump/connections.c src/profile/dump/units.c src/profile/dump/pvars.c \
	src/common/human.c src/common/rangeset.c src/common/text.c $(BUILT_SOURCES)
fuzz-dump fuzz-ranks fuzz-values: libdocument.la libcore.la libutil.la
	$(AM_V_CCLD)$(FUZZ_CC) $(FUZZ_CFLAGS) -o $@ $(filter %.c,$^) .libs/libdocument.a \
		.libs/libcore.a .libs/libutil.a $(JANSSON_LIBS)

.PHONY: fuzz
fuzz: fuzz-dump fuzz-ranks fuzz-values
	./fuzz-ranks $(FUZZ_FLAGS) -runs=$(FUZZ_RUNS)0 -max_len=64
	./fuzz-values $(FUZZ_FLAGS) -runs=$(FUZZ_RUNS)0 -max_len=64
	./fuzz-dump $(FUZZ_FLAGS) -runs=$(FUZZ_RUNS) -max_len=16384 \
		-seed_inputs=$(top_srcdir)/tests/fuzz/seed.json,$(top_srcdir)/tests/fuzz/seed_condensed.json
