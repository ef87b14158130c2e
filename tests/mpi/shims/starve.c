/* Fails allocations that the runtime makes, itself or through libc, and its mappings.
 *
 * STARVE_LOG names a file. Alone, it gets a line with the call stack of each such allocation, as in
 * "c+9e9aa p+2f1c4 p+2f730". With STARVE_AT="N STACK", the Nth with that stack fails, and only that
 * one is logged. With STARVE_FOR_GOOD, so do all that follow it. */
#include "common/compiler.h"
#include "common/symbols.h"
#include "common/text.h"
#include "config.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

enum {
    LEAST_PAGE = 4096,
    STACK_SIZE = 400
};

static struct {
    int log;
    const char *stack;
    uintptr_t caller_offset;
    _Atomic long to_come;
    bool is_for_good;
    atomic_bool has_failed;
} plan = {.log = -1};

__attribute__((constructor)) static void read_plan(void)
{
    char *at = getenv("STARVE_AT"), *log = getenv("STARVE_LOG");
    if (at) {
        plan.to_come = strtol(at, &at, 10);
        plan.stack = at + 1;
        plan.caller_offset = strtoul(plan.stack + strlen("c+"), NULL, 16);
    }
    plan.is_for_good = getenv("STARVE_FOR_GOOD");
    if (log)
        plan.log = open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
}

static const struct library {
    const char *file;
    char letter;
    bool is_pvariums;
} libraries[] = {{BUILT_RUNTIME, 'p', true}, {"libc.", 'c', false}};

struct walk {
    const void *caller; /* NULL once its frame is reached */
    struct text stack;
    bool has_met_pvarium;
};

static const struct library *library_at(const void *address, uintptr_t *offset)
{
    static SIGNAL_SAFE_THREAD_LOCAL struct library_span spans[sizeof libraries / sizeof *libraries];
    const size_t count = sizeof spans / sizeof *spans;
    size_t i = 0;
    while (i < count && !span_holds(spans[i], address))
        i++;
    if (i == count) {
        struct library_span span = symbols_span_of(address);
        for (i = 0; i < count && !text_begins_with(basename(span.path), libraries[i].file);)
            i++;
        if (i == count)
            return NULL;
        spans[i] = span;
    }
    *offset = (uintptr_t)address - spans[i].start;
    return &libraries[i];
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument)
{
    struct walk *walk = argument;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const void *address = (const void *)_Unwind_GetIP(context);
    if (walk->caller && walk->caller != address)
        return _URC_NO_REASON;
    walk->caller = NULL;
    uintptr_t offset;
    const struct library *library = library_at(address, &offset);
    if (!library || !text_fits(&walk->stack))
        return _URC_END_OF_STACK;
    walk->has_met_pvarium |= library->is_pvariums;
    text_append(&walk->stack, "%s%c+%lx", walk->stack.length ? " " : "", library->letter, offset);
    return _URC_NO_REASON;
}

static bool is_planned(const void *caller)
{
    char stack[STACK_SIZE];
    struct walk walk = {.caller = caller, .stack = TEXT_IN(stack)};
    if (library_at(caller, &(uintptr_t){0}))
        _Unwind_Backtrace(add_frame, &walk);
    if (!walk.has_met_pvarium || plan.has_failed)
        return walk.has_met_pvarium && plan.is_for_good;
    if (plan.stack && (strcmp(stack, plan.stack) != 0 || --plan.to_come != 0))
        return false;
    size_t length = strlen(stack);
    stack[length] = '\n';
    if (write(plan.log, stack, length + 1) < 0)
        abort();
    plan.has_failed = plan.stack != NULL;
    return plan.has_failed;
}

static bool must_fail(const void *caller)
{
    static SIGNAL_SAFE_THREAD_LOCAL volatile bool is_inside;
    /* Unwinding each stack would take most of the job's time. */
    bool is_elsewhere =
        plan.has_failed ? !plan.is_for_good
                        : plan.stack && ((uintptr_t)caller - plan.caller_offset) % LEAST_PAGE != 0;
    if (plan.log < 0 || is_inside || is_elsewhere)
        return false;
    is_inside = true;
    bool fails = is_planned(caller);
    is_inside = false;
    if (fails)
        errno = ENOMEM;
    return fails;
}

#define STARVED(name, failure, parameters, arguments)                                              \
    void *name parameters                                                                          \
    {                                                                                              \
        static __typeof__(name) *next;                                                             \
        if (!next)                                                                                 \
            next = dlsym(RTLD_NEXT, #name);                                                        \
        return must_fail(__builtin_return_address(0)) ? (failure) : next arguments;                \
    }

STARVED(malloc, NULL, (size_t size), (size))
STARVED(calloc, NULL, (size_t nmemb, size_t size), (nmemb, size))
STARVED(realloc, NULL, (void *ptr, size_t size), (ptr, size))
STARVED(mmap, MAP_FAILED, (void *addr, size_t len, int prot, int flags, int fd, off_t offset),
        (addr, len, prot, flags, fd, offset))
