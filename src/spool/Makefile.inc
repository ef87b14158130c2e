libspool_la_SOURCES += \
	src/spool/directory.c src/spool/directory.h \
	src/spool/expiry.c src/spool/expiry.h \
	src/spool/files.c src/spool/files.h \
	src/spool/process.c src/spool/process.h \
	src/spool/request.c src/spool/request.h
