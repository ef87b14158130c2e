librankmap_la_SOURCES += \
	src/rankmap/bitmap.c \
	src/rankmap/dense.c \
	src/rankmap/form.h \
	src/rankmap/ranges.c \
	src/rankmap/rankmap.c src/rankmap/rankmap.h \
	src/rankmap/strided.c
