libcore_la_SOURCES += \
	src/modules/collectives/names.c src/modules/collectives/names.h \
	src/modules/collectives/rules.c src/modules/collectives/rules.h \
	src/modules/collectives/select.c src/modules/collectives/select.h \
	src/modules/collectives/algorithms/schedules.c \
	src/modules/collectives/algorithms/schedules.h

liboutside_la_SOURCES += \
	src/modules/collectives/outside/findings.c src/modules/collectives/outside/findings.h \
	src/modules/collectives/outside/view.c

RUNTIME_FILES += \
	src/modules/collectives/agreement.c src/modules/collectives/agreement.h \
	src/modules/collectives/arguments.c src/modules/collectives/arguments.h \
	src/modules/collectives/cache.h \
	src/modules/collectives/choice.c src/modules/collectives/choice.h \
	src/modules/collectives/dispatch.h \
	src/modules/collectives/gpu.c src/modules/collectives/gpu.h \
	src/modules/collectives/hooks.c src/modules/collectives/hooks.h \
	src/modules/collectives/module.c \
	src/modules/collectives/order.c src/modules/collectives/order.h \
	src/modules/collectives/parent.c src/modules/collectives/parent.h \
	src/modules/collectives/quota.h \
	src/modules/collectives/state.c src/modules/collectives/state.h \
	src/modules/collectives/variables.c src/modules/collectives/variables.h \
	src/modules/collectives/algorithms/algorithms.c \
	src/modules/collectives/algorithms/algorithms.h \
	src/modules/collectives/algorithms/butterfly.c \
	src/modules/collectives/algorithms/butterfly.h \
	src/modules/collectives/algorithms/folds.c src/modules/collectives/algorithms/folds.h \
	src/modules/collectives/algorithms/group.c src/modules/collectives/algorithms/group.h \
	src/modules/collectives/algorithms/hierarchy.c \
	src/modules/collectives/algorithms/hierarchy.h \
	src/modules/collectives/algorithms/mapping.c src/modules/collectives/algorithms/mapping.h \
	src/modules/collectives/algorithms/node.c src/modules/collectives/algorithms/node.h \
	src/modules/collectives/algorithms/packing.c src/modules/collectives/algorithms/packing.h \
	src/modules/collectives/algorithms/partial.c src/modules/collectives/algorithms/partial.h \
	src/modules/collectives/algorithms/prefix.c src/modules/collectives/algorithms/prefix.h \
	src/modules/collectives/algorithms/scratch.c src/modules/collectives/algorithms/scratch.h \
	src/modules/collectives/algorithms/segment.c src/modules/collectives/algorithms/segment.h \
	src/modules/collectives/algorithms/shared.c src/modules/collectives/algorithms/shared.h \
	src/modules/collectives/algorithms/staging.c src/modules/collectives/algorithms/staging.h \
	src/modules/collectives/algorithms/task.h \
	src/modules/collectives/algorithms/tree.c src/modules/collectives/algorithms/tree.h
