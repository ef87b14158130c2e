libexport_la_SOURCES += \
	src/export/csv.c src/export/csv.h \
	src/export/dump_metrics.c src/export/dump_metrics.h \
	src/export/job_metrics.c src/export/job_metrics.h \
	src/export/metric_names.c src/export/metric_names.h \
	src/export/metrics.c src/export/metrics.h \
	src/export/pvar_metrics.c src/export/pvar_metrics.h
