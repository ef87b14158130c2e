libreport_la_SOURCES += \
	src/report/chart_methods.c src/report/chart_ranks.c src/report/charts.h \
	src/report/diff.c src/report/diff_pvars.c src/report/diff.h \
	src/report/diff_digest.c src/report/diff_digest.h \
	src/report/digest.c src/report/digest.h \
	src/report/figures.c src/report/figures.h \
	src/report/find_connections.c src/report/find_cvars.c src/report/find_grid.c \
	src/report/find_incomplete.c src/report/find_stragglers.c src/report/find_tiny.c \
	src/report/findings.h \
	src/report/page.c src/report/page.h \
	src/report/phrases.c src/report/phrases.h \
	src/report/report.c src/report/report.h \
	src/report/sections_calls.c src/report/sections_job.c src/report/sections_messages.c \
	src/report/sections_variables.c src/report/sections.h \
	src/report/settings.c src/report/settings.h \
	src/report/terminal.c src/report/terminal.h \
	src/report/waiting.c src/report/waiting.h

# The page's files become the bytes of C strings. Its scripts are joined in this order.
PAGE_JS = src/report/page/types.js src/report/page/elements.js src/report/page/words.js \
	src/report/page/heatmaps.js src/report/page/bars.js src/report/page/main.js
PAGE_BYTES = src/report/page_html.inc src/report/page_style.inc src/report/page_script.inc
EXTRA_DIST += src/report/page/page.html src/report/page/page.css $(PAGE_JS)
BUILT_SOURCES += $(PAGE_BYTES)
CLEANFILES += $(PAGE_BYTES)
src/report/page_html.inc: src/report/page/page.html
src/report/page_style.inc: src/report/page/page.css
src/report/page_script.inc: $(PAGE_JS)
$(PAGE_BYTES):
	$(AM_V_GEN)$(MKDIR_P) $(@D) && od -An -v -tu1 $^ >$@.tmp && \
		sed -i -e 's/[0-9][0-9]*/&,/g' -e '$$a0' $@.tmp && mv $@.tmp $@
