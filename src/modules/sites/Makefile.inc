libcore_la_SOURCES += \
	src/modules/sites/sampling.c src/modules/sites/sampling.h \
	src/modules/sites/merge.c src/modules/sites/merge.h

liboutside_la_SOURCES += \
	src/modules/sites/outside/compare.c src/modules/sites/outside/compare.h \
	src/modules/sites/outside/report.c src/modules/sites/outside/report.h \
	src/modules/sites/outside/view.c \
	src/modules/sites/outside/waiting.c src/modules/sites/outside/waiting.h

RUNTIME_FILES += \
	src/modules/sites/cache.c src/modules/sites/cache.h \
	src/modules/sites/code.c src/modules/sites/code.h \
	src/modules/sites/depth.c src/modules/sites/depth.h \
	src/modules/sites/module.c \
	src/modules/sites/python.c src/modules/sites/python.h \
	src/modules/sites/stack.c src/modules/sites/stack.h \
	src/modules/sites/variables.c src/modules/sites/variables.h
