# A runtime and a helper for each MPI in RUNTIMES. Automake cannot make targets from a list that
# configure finds, so these rules are plain GNU make. runtime-flags.mk has each MPI's flags.

runtime_compile = $(CC) $(DEFS) $(DEFAULT_INCLUDES) $(AM_CPPFLAGS) $(CPPFLAGS) $(AM_CFLAGS) $(CFLAGS)
runtime_objects = $(patsubst %.c,runtimes/$(1)/%.o,$(filter %.c,$(2) $(libvalues_la_SOURCES)))

define runtime_rules
runtimes/$(1)/%.o: %.c config.h | $$(BUILT_SOURCES)
	$$(AM_V_CC)$$(MKDIR_P) $$(@D) && $$(runtime_compile) -fPIC -MMD -MP -I$$(top_srcdir)/tools \
		$$(OUTSIDE_CFLAGS) $$(MPI_CPPFLAGS_$(1)) -DRUNTIME_MPI_NAME='"$$(MPI_NAME_$(1))"' -c -o $$@ $$<

# -z now: a first call must not wait for the dynamic linker.
.libs/pvarium/$(1).so: $(call runtime_objects,$(1),$(RUNTIME_FILES)) libcore.la $(RUNTIME_LINK_INPUTS)
	$$(AM_V_CCLD)$$(MKDIR_P) $$(@D) && $$(CC) $$(CFLAGS) $$(LDFLAGS) -shared $$(RUNTIME_LINK_FLAGS) \
		-o $$@ $$(filter %.o,$$^) .libs/libcore.a $$(LIBS)

pvarium-helper-$(1): $(call runtime_objects,$(1),$(HELPER_FILES) $(libclient_la_SOURCES)) \
		libcommand.la liboutside.la libcore.la
	$$(AM_V_CCLD)$$(CC) $$(CFLAGS) $$(LDFLAGS) -o $$@ $$(filter %.o,$$^) \
		$$(patsubst %.la,.libs/%.a,$$(COMMAND_LIBS)) $$(MPI_LIBS_$(1)) -lm $$(LIBS)

-include $(patsubst %.o,%.d,$(call runtime_objects,$(1),$(RUNTIME_FILES) $(HELPER_FILES) $(libclient_la_SOURCES)))
endef

$(foreach runtime,$(RUNTIMES),$(eval $(call runtime_rules,$(runtime))))
