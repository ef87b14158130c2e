# What is installed beside the programs and libraries, and how all of it is removed again.

schemadir = $(pkgdatadir)/json-schemas
dist_schema_DATA = $(call in_source,json-schemas/*.json)
dist_doc_DATA = $(call in_source,CHANGELOG.md docs/*.md docs/*.png)
exampledir = $(docdir)/examples
dist_example_DATA = $(call in_source,$(addprefix tools/examples/*.,c h f90 py lmp))
monitoringdir = $(pkgdatadir)/monitoring
dist_monitoring_DATA = $(call in_source,share/monitoring/*)

EXTRA_DIST += share/check-paths share/pvarium.bash.in share/pvarium.pc.in share/pvarium.pth.in \
	share/man share/modulefiles share/packaging

# These are filled in as they are installed, since make install may be given another prefix.
# $(call each_template,ACTION) calls ACTION with each template and its installed file.
MODULE_VERSION = $(VERSION)$(subst pvarium,,$(INSTALLED_NAME))
each_template = \
	$(call $(1),pvarium.pc,$(pkgconfigdir)/$(INSTALLED_NAME).pc) && \
	$(call $(1),pvarium.pth,$(pythonsitedir)/$(INSTALLED_NAME).pth) && \
	$(call $(1),pvarium.bash,$(completiondir)/$(INSTALLED_NAME).bash) && \
	$(call $(1),man/pvarium.1,$(mandir)/man1/$(INSTALLED_NAME).1) && \
	$(call $(1),man/pvarium.3,$(mandir)/man3/$(INSTALLED_NAME).3) && \
	$(call $(1),man/pvarium.7,$(mandir)/man7/$(INSTALLED_NAME).7) && \
	$(call $(1),modulefiles/pvarium,$(modulefiledir)/pvarium/$(MODULE_VERSION)) && \
	$(call $(1),modulefiles/pvarium-preload,$(modulefiledir)/pvarium-preload/$(MODULE_VERSION)) && \
	$(call $(1),modulefiles/pvarium-site,$(modulefiledir)/pvarium-site/$(MODULE_VERSION))

bindir_from_pkgconfigdir = $(call relative_path,$(pkgconfigdir),$(bindir))
providerexecdir_from_pkgconfigdir = $(call relative_path,$(pkgconfigdir),$(providerexecdir))
headerdir_from_pkgconfigdir = $(call relative_path,$(pkgconfigdir),$(headerdir))
pythondir_from_pythonsitedir = $(call relative_path,$(pythonsitedir),$(pythondir))
TEMPLATE_VARIABLES = INSTALLED_NAME MPI_NAME PROVIDER_SONAME VERSION bindir docdir mandir \
	pkgconfigdir providerexecdir pythondir schemadir sitedumpdir \
	bindir_from_pkgconfigdir headerdir_from_pkgconfigdir \
	providerexecdir_from_pkgconfigdir pythondir_from_pythonsitedir

install_template = echo " fill in $(DESTDIR)$(2)" && \
	$(MKDIR_P) "$$(dirname "$(DESTDIR)$(2)")" && rm -f "$(DESTDIR)$(2)" && \
	sed "$$substitutions" $(srcdir)/share/$(1).in >"$(DESTDIR)$(2)" && chmod 644 "$(DESTDIR)$(2)"
remove_template = rm -f "$(DESTDIR)$(2)"

install-data-local:
	@substitutions='$(foreach name,$(TEMPLATE_VARIABLES),s|@$(name)@|$($(name))|g;)'; \
	$(call each_template,install_template)

# Nothing reads libtool's archives, and they would tie the installation to its place.
install-exec-hook:
	cd "$(DESTDIR)$(providerexecdir)" && rm -f $(providerexec_LTLIBRARIES)

# Without those archives libtool does not know its files.
PROVIDER_FILES = libpvarium.so $(PROVIDER_SONAME) libpvarium.so.$(PROVIDER_VERSION)
uninstall-local:
	$(call each_template,remove_template)
	rm -rf "$(DESTDIR)$(packagedir)/__pycache__"
	for file in $(PROVIDER_FILES); do rm -f "$(DESTDIR)$(providerexecdir)/$$file" || exit; done
	for name in $(RUNTIMES); do \
		rm -f "$(DESTDIR)$(runtimedir)/$$name.so" "$(DESTDIR)$(pkglibexecdir)/pvarium-helper-$$name" || exit; \
	done

# Directories that other software shares, such as bin, stay.
uninstall-hook:
	for directory in "$(exampledir)" "$(docdir)" "$(schemadir)" "$(monitoringdir)" \
			"$(packagedir)" "$(pythondir)" "$(pkgdatadir)" \
			"$(pkglibexecdir)" "$(runtimedir)" "$(libdir)/$(INSTALLED_NAME)" "$(includedir)/$(INSTALLED_NAME)" \
			"$(modulefiledir)/pvarium" "$(modulefiledir)/pvarium-preload" \
			"$(modulefiledir)/pvarium-site"; do \
		test ! -d "$(DESTDIR)$$directory" || \
			rmdir --ignore-fail-on-non-empty "$(DESTDIR)$$directory" || exit; \
	done
