libmessages_la_SOURCES += \
	src/coll/butterfly.c src/coll/butterfly.h \
	src/coll/group.c src/coll/group.h \
	src/coll/partial.c src/coll/partial.h \
	src/coll/prefix.c src/coll/prefix.h \
	src/coll/scratch.c src/coll/scratch.h \
	src/coll/task.h \
	src/coll/tree.c src/coll/tree.h

libpvarium_la_SOURCES += \
	src/coll/agreement.c src/coll/agreement.h \
	src/coll/algorithms.c src/coll/algorithms.h \
	src/coll/arguments.c src/coll/arguments.h \
	src/coll/beat.c src/coll/beat.h \
	src/coll/board.c src/coll/board.h \
	src/coll/choice.c src/coll/choice.h \
	src/coll/dispatch.h \
	src/coll/folds.c src/coll/folds.h \
	src/coll/hierarchy.c src/coll/hierarchy.h \
	src/coll/mapping.c src/coll/mapping.h \
	src/coll/node.c src/coll/node.h \
	src/coll/order.c src/coll/order.h \
	src/coll/packing.c src/coll/packing.h \
	src/coll/parent.c src/coll/parent.h \
	src/coll/precedent.h \
	src/coll/quota.h \
	src/coll/shared.c src/coll/shared.h \
	src/coll/site.c src/coll/site.h \
	src/coll/variables.c src/coll/variables.h
