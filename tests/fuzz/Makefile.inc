# make fuzz: libFuzzer under AddressSanitizer, seeded. It needs Clang, whatever CC is.
FUZZ_CC = clang
FUZZ_RUNS = 20000
FUZZ_SEED = 1
FUZZ_CFLAGS = -std=gnu11 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
	$(AM_CPPFLAGS) $(OUTSIDE_CFLAGS) -I$(top_srcdir)/tests -I. -Isrc/modules/dims -Isrc/views/report
FUZZ_FLAGS = -seed=$(FUZZ_SEED) -timeout=20 -malloc_limit_mb=64 -verbosity=0 -print_funcs=0
EXTRA_DIST += tests/fuzz/dump.c tests/fuzz/fuzz.h tests/fuzz/mutate.c tests/fuzz/ranks.c \
	tests/fuzz/record.c tests/fuzz/seed.json tests/fuzz/seed_condensed.json tests/fuzz/values.c
FUZZERS = fuzz-dump fuzz-ranks fuzz-record fuzz-values
CLEANFILES += $(FUZZERS) fuzz.a

# All that runs outside a job, compiled once for the four.
FUZZED = $(filter %.c,$(liboutside_la_SOURCES) $(libcore_la_SOURCES))
fuzz.a: $(FUZZED) $(BUILT_SOURCES)
	$(AM_V_GEN)rm -rf fuzz-objects $@ && mkdir fuzz-objects && for source in $(filter %.c,$^); do \
		$(FUZZ_CC) $(FUZZ_CFLAGS) -c $$source -o fuzz-objects/$$(echo $$source | tr ./ __).o || exit; \
	done && $(AR) cr $@ fuzz-objects/*.o && rm -r fuzz-objects

fuzz-dump: tests/fuzz/mutate.c
$(FUZZERS): fuzz-%: tests/fuzz/%.c fuzz.a
	$(AM_V_CCLD)$(FUZZ_CC) $(FUZZ_CFLAGS) -o $@ $(filter %.c,$^) fuzz.a $(OUTSIDE_LIBS)

.PHONY: fuzz
fuzz: $(FUZZERS)
	./fuzz-record $(FUZZ_FLAGS) -runs=$(FUZZ_RUNS) -max_len=60 -len_control=0
	./fuzz-ranks $(FUZZ_FLAGS) -runs=$(FUZZ_RUNS)0 -max_len=64
	./fuzz-values $(FUZZ_FLAGS) -runs=$(FUZZ_RUNS)0 -max_len=64
	./fuzz-dump $(FUZZ_FLAGS) -runs=$(FUZZ_RUNS) -max_len=16384 \
		-seed_inputs=$(top_srcdir)/tests/fuzz/seed.json,$(top_srcdir)/tests/fuzz/seed_condensed.json
