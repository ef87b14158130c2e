libdocument_la_SOURCES += \
	src/json/choices.h \
	src/json/json_values.c src/json/json_values.h
