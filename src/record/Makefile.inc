libcore_la_SOURCES += \
	src/record/activity.c src/record/activity.h \
	src/record/change.c src/record/change.h \
	src/record/copy.c src/record/copy.h \
	src/record/ending.h \
	src/record/expiry.c src/record/expiry.h \
	src/record/items.c src/record/items.h \
	src/record/process.c src/record/process.h \
	src/record/reading.c src/record/reading.h \
	src/record/record.c src/record/record.h \
	src/record/request.c src/record/request.h \
	src/record/run_dir.c src/record/run_dir.h \
	src/record/run_files.c src/record/run_files.h \
	src/record/sample.c src/record/sample.h \
	src/record/transfer.c src/record/transfer.h \
	src/record/variable.c src/record/variable.h

RUNTIME_FILES += \
	src/record/file.c src/record/file.h \
	src/record/heap.c src/record/heap.h \
	src/record/pages.c src/record/pages.h
