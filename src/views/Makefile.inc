liboutside_la_SOURCES += \
	src/views/delivery.c src/views/delivery.h \
	src/views/export/csv.c src/views/export/csv.h \
	src/views/export/dump_metrics.c src/views/export/dump_metrics.h \
	src/views/export/job_metrics.c src/views/export/job_metrics.h \
	src/views/export/metric_names.c src/views/export/metric_names.h \
	src/views/export/metrics.c src/views/export/metrics.h \
	src/views/export/pvar_metrics.c src/views/export/pvar_metrics.h \
	src/views/export/rows.c src/views/export/rows.h \
	src/views/live/condition.c src/views/live/condition.h \
	src/views/live/live_dump.c src/views/live/live_dump.h \
	src/views/live/live_job.c src/views/live/live_job.h \
	src/views/live/live_metrics.c src/views/live/live_metrics.h \
	src/views/live/progress.c src/views/live/progress.h \
	src/views/report/chart_methods.c \
	src/views/report/chart_ranks.c \
	src/views/report/charts.h \
	src/views/report/deadlock.c src/views/report/deadlock.h \
	src/views/report/diff.c src/views/report/diff.h \
	src/views/report/diff_digest.c src/views/report/diff_digest.h \
	src/views/report/diff_pvars.c \
	src/views/report/digest.c src/views/report/digest.h \
	src/views/report/endings.c src/views/report/endings.h \
	src/views/report/figures.c src/views/report/figures.h \
	src/views/report/find_cvars.c \
	src/views/report/find_deadlock.c \
	src/views/report/find_incomplete.c \
	src/views/report/findings.h \
	src/views/report/page.c src/views/report/page.h \
	src/views/report/phrases.c src/views/report/phrases.h \
	src/views/report/report.c src/views/report/report.h \
	src/views/report/row_cells.c src/views/report/row_cells.h \
	src/views/report/sections.h \
	src/views/report/sections_job.c \
	src/views/report/sections_variables.c \
	src/views/report/settings.c src/views/report/settings.h \
	src/views/report/stakes.c src/views/report/stakes.h \
	src/views/report/stretch.c src/views/report/stretch.h \
	src/views/report/terminal.c src/views/report/terminal.h \
	src/views/report/time_shares.c src/views/report/time_shares.h \
	src/views/report/time_split.c src/views/report/time_split.h \
	src/views/report/verdict.c src/views/report/verdict.h \
	src/views/report/waiting.c src/views/report/waiting.h \
	src/views/scaling/scaling.c src/views/scaling/scaling.h \
	src/views/scaling/scaling_digest.c \
	src/views/summary/site_summary.c src/views/summary/site_summary.h \
	src/views/summary/summary_digest.c src/views/summary/summary_digest.h

# The page's files become the bytes of C strings. Its scripts are joined in this order.
PAGE_JS = src/views/report/page/types.js src/views/report/page/elements.js src/views/report/page/words.js \
	src/views/report/page/heatmaps.js src/views/report/page/bars.js src/views/report/page/timeline.js \
	src/views/report/page/scaling.js \
	src/views/report/page/main.js
PAGE_BYTES = src/views/report/page_html.inc src/views/report/page_style.inc src/views/report/page_script.inc
EXTRA_DIST += src/views/report/page/page.html src/views/report/page/page.css $(PAGE_JS)
BUILT_SOURCES += $(PAGE_BYTES)
CLEANFILES += $(PAGE_BYTES)
src/views/report/page_html.inc: src/views/report/page/page.html
src/views/report/page_style.inc: src/views/report/page/page.css
src/views/report/page_script.inc: $(PAGE_JS)
$(PAGE_BYTES):
	$(AM_V_GEN)$(MKDIR_P) $(@D) && od -An -v -tu1 $^ >$@.tmp && \
		sed -i -e 's/[0-9][0-9]*/&,/g' -e '$$a0' $@.tmp && mv $@.tmp $@
