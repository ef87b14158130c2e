/* The unwinder takes microseconds. So it only teaches the size of each frame, and later walks add
 * those up. */
#include "modules/sites/stack.h"

#include "modules/sites/cache.h"
#include "modules/sites/code.h"
#include "modules/sites/depth.h"
#include "modules/sites/python.h"

#include <unwind.h>

/* They read other functions' frames. */
#define READS_STACK __attribute__((noinline, no_sanitize("address", "thread")))

enum {
    MOST_FRAMES = 256
};

struct frame {
    const void *address;
    char *stack, *frame_pointer;
};

struct walk {
    const char *function;
    int depth;

    int count, seen;
    uint32_t frames[MOST_CALL_DEPTH];
    const void *first_address;
    bool is_python;

    /* While unwinding. */
    struct frame inner;
    struct code_item *inner_code;
};

/* Returns whether the walk goes on. */
static bool take(struct walk *walk, const struct code_item *code, const void *address)
{
    enum code_role role = code ? code->role : CODE_OF_APPLICATION;
    if (role != CODE_OF_BINDING) {
        if (walk->count == 0) {
            walk->first_address = address;
            walk->is_python = role == CODE_OF_MPI4PY;
        }
        walk->frames[walk->count++] = code ? code->frame : ITEM_REST;
    }
    return code && !walk->is_python && walk->count < walk->depth && ++walk->seen < MOST_FRAMES;
}

#ifdef __x86_64__
enum {
    FRAME_POINTER_REGISTER = 6,
    MOST_SAVED_WORDS = 7 /* the return address and six registers */
};

READS_STACK static struct step measure_step(struct frame inner, struct frame outer)
{
    void **top = (void **)outer.stack, **pointed = (void **)inner.frame_pointer;
    struct step step = {.size = (uint32_t)(outer.stack - inner.stack)};
    if (outer.stack <= inner.stack || outer.stack - inner.stack > INT32_MAX ||
        top[-1] != outer.address)
        return (struct step){0}; /* such as a signal's */
    step.has_frame_pointer = pointed == top - 2;
    /* A frame that realigns the stack keeps a copy of its return address there. */
    if (inner.frame_pointer >= inner.stack && pointed < top - 2 &&
        (uintptr_t)pointed % sizeof *pointed == 0 && pointed[1] == outer.address)
        return (struct step){0};
    for (uint8_t word = 2; word <= MOST_SAVED_WORDS && word * sizeof *top <= step.size; word++)
        if (!step.saved_frame_pointer && inner.frame_pointer != outer.frame_pointer &&
            top[-word] == outer.frame_pointer)
            step.saved_frame_pointer = word;
    return step;
}

/* False if a step is unknown. Where a frame's size may vary, its frame pointer vouches for it. */
READS_STACK static bool walk_by_steps(struct walk *walk)
{
    void **own = __builtin_frame_address(0);
    for (struct frame frame = {own[1], (char *)(own + 2), own[0]};;) {
        const struct code_item *code = code_at(frame.address, walk->function);
        struct step step = code ? code->step : (struct step){0};
        if (!take(walk, code, frame.address) || step.is_last)
            return true;
        void **top = (void **)(frame.stack + step.size);
        if (step.size == 0 || (step.has_frame_pointer && (void **)frame.frame_pointer != top - 2))
            return false;
        if (code->role == CODE_OF_BINDING && !step.has_frame_pointer)
            site_cache_skip(frame.address, step.size);
        frame = (struct frame){top[-1], (char *)top,
                               step.saved_frame_pointer ? top[-step.saved_frame_pointer]
                                                        : frame.frame_pointer};
    }
}

static void learn_step(struct walk *walk, struct _Unwind_Context *context, const void *address)
{
    /* NOLINTBEGIN(performance-no-int-to-ptr): the unwinder gives addresses as numbers */
    struct frame frame = {address, (char *)_Unwind_GetCFA(context),
                          (char *)_Unwind_GetGR(context, FRAME_POINTER_REGISTER)};
    /* NOLINTEND(performance-no-int-to-ptr) */
    if (walk->inner_code)
        walk->inner_code->step = measure_step(walk->inner, frame);
    walk->inner = frame;
}
#else
static bool walk_by_steps(struct walk *walk)
{
    (void)walk;
    return false;
}

static void learn_step(struct walk *walk, struct _Unwind_Context *context, const void *address)
{
    (void)walk, (void)context, (void)address;
}
#endif

static _Unwind_Reason_Code take_unwound(struct _Unwind_Context *context, void *state)
{
    struct walk *walk = state;
    const void *address = (void *)_Unwind_GetIP(context); /* NOLINT(performance-no-int-to-ptr) */
    if (!address)
        return _URC_NO_REASON;
    learn_step(walk, context, address);
    walk->inner_code = code_at(address, walk->function);
    return take(walk, walk->inner_code, address) ? _URC_NO_REASON : _URC_NORMAL_STOP;
}

__attribute__((noinline)) static bool walk_by_unwinder(struct walk *walk)
{
    if (_Unwind_Backtrace(take_unwound, walk) == _URC_END_OF_STACK && walk->inner_code)
        walk->inner_code->step = (struct step){.is_last = true};
    return true;
}

/* Each way is called from one place, so that the unwinder also teaches the step out of here. */
static void walk_stack(struct walk *walk)
{
    static bool (*const volatile ways[])(struct walk *) = {walk_by_steps, walk_by_unwinder};
    for (volatile int way = 0;; way++) {
        walk->count = walk->seen = walk->is_python = 0;
        if (ways[way](walk))
            return;
    }
}

static uint32_t chain_frames(const struct walk *walk)
{
    uint32_t outer = walk->count > 0 ? walk->frames[walk->count - 1] : 0;
    for (int i = walk->count - 2; i >= 0 && outer != ITEM_REST; i--) {
        if (walk->frames[i] == ITEM_REST)
            return ITEM_REST;
        struct frame_item model = *(const struct frame_item *)heap_at(walk->frames[i]);
        model.outer = outer;
        outer = heap_reference_of(heap_intern(ITEM_FRAME, &model, sizeof model, HEAP_FOR_SITES));
    }
    return outer;
}

struct callers stack_find_callers(const void *caller, const char *function, int depth)
{
    if (depth == 0)
        return (struct callers){0, caller};
    struct walk walk;
    walk.function = function;
    walk.depth = depth;
    walk.count = walk.seen = walk.is_python = 0;
    walk.inner_code = NULL;
    if (take(&walk, code_at(caller, function), caller))
        walk_stack(&walk);
    uint32_t in_script = walk.is_python ? python_frame() : 0;
    bool is_fixed = depth == 1 && walk.count == 1 && !walk.is_python;
    return (struct callers){in_script ? in_script : chain_frames(&walk),
                            is_fixed ? walk.first_address : NULL};
}
