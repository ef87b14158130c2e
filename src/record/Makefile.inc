libspool_la_SOURCES += \
	src/record/expiry.c src/record/expiry.h \
	src/record/process.c src/record/process.h \
	src/record/request.c src/record/request.h \
	src/record/run_dir.c src/record/run_dir.h \
	src/record/run_files.c src/record/run_files.h
