/* mpi4py lets go of the interpreter's lock before most calls, and to take it back could deadlock.
 * So the line is noted as it lets go. Only Python's public functions are used, from 3.9 on. */
#include "modules/sites/python.h"

#include "common/symbols.h"
#include "modules/sites/depth.h"
#include "record/heap.h"

#include <dlfcn.h>

typedef struct PyObject PyObject;

#define EACH_FUNCTION(X)                                                                           \
    X(void *, PyGILState_GetThisThreadState, void)                                                 \
    X(PyObject *, PyEval_GetFrame, void)                                                           \
    X(PyObject *, PyFrame_GetBack, PyObject *)                                                     \
    X(PyObject *, PyFrame_GetCode, PyObject *)                                                     \
    X(int, PyFrame_GetLineNumber, PyObject *)                                                      \
    X(PyObject *, PyObject_GetAttrString, PyObject *, const char *)                                \
    X(PyObject *, PyUnicode_EncodeFSDefault, PyObject *)                                           \
    X(const char *, PyBytes_AsString, PyObject *)                                                  \
    X(void, PyErr_Fetch, PyObject **, PyObject **, PyObject **)                                    \
    X(void, PyErr_Restore, PyObject *, PyObject *, PyObject *)                                     \
    X(void, Py_IncRef, PyObject *)                                                                 \
    X(void, Py_DecRef, PyObject *)

static struct {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member */
#define MEMBER(result, name, ...) result (*name)(__VA_ARGS__);
    EACH_FUNCTION(MEMBER)
    void *(*save_thread)(void), *(*running_thread)(void);
    const void *_Atomic mpi4py;
    _Atomic bool has_looked, is_complete;
} python;

struct python_code_item {
    struct item_head head;
    uint64_t address, unused;
    uint32_t path, name;
    bool is_mpi4pys;
};

static SIGNAL_SAFE_THREAD_LOCAL uint32_t frame_at_release;

static void *find(const char *name)
{
    void *global = dlsym(RTLD_DEFAULT, name);
    return global ? global : symbols_in_scope_of(python.mpi4py, name);
}

static bool bind_functions(void)
{
    if (python.has_looked)
        return python.is_complete;
    bool is_complete = true;
#define BIND(result, name, ...) is_complete &= (python.name = find(#name)) != NULL;
    EACH_FUNCTION(BIND)
    python.save_thread = find("PyEval_SaveThread");
    python.running_thread = find("PyThreadState_GetUnchecked");
    if (!python.running_thread)
        python.running_thread = find("_PyThreadState_UncheckedGet");
    python.is_complete = is_complete && python.running_thread;
    python.has_looked = true;
    return python.is_complete;
}

static uint32_t copy_attribute(PyObject *code, const char *name)
{
    PyObject *text = python.PyObject_GetAttrString(code, name);
    PyObject *bytes = text ? python.PyUnicode_EncodeFSDefault(text) : NULL;
    uint32_t copy = heap_text(bytes ? python.PyBytes_AsString(bytes) : "", HEAP_FOR_SITES);
    python.Py_DecRef(bytes);
    python.Py_DecRef(text);
    return copy;
}

/* It keeps the code alive, so that its address names no other. NULL if there is no room. */
static const struct python_code_item *item_of(PyObject *code)
{
    struct python_code_item model = {.address = (uintptr_t)code};
    const struct python_code_item *item = heap_find(ITEM_PYTHON_CODE, &model.address);
    if (item || !heap_has_room(sizeof model, HEAP_FOR_SITES))
        return item;
    model.path = copy_attribute(code, "co_filename");
    model.name = copy_attribute(code, "co_name");
    model.is_mpi4pys = strstr(item_text(heap_items(), model.path), "/mpi4py/util/");
    if (model.path != ITEM_REST && model.name != ITEM_REST &&
        (item = heap_add(ITEM_PYTHON_CODE, &model, sizeof model, HEAP_FOR_SITES)))
        python.Py_IncRef(code);
    return item;
}

static uint32_t frames_from(PyObject *frame, int depth)
{
    PyObject *code = python.PyFrame_GetCode(frame);
    const struct python_code_item *item = item_of(code);
    python.Py_DecRef(code);
    if (!item)
        return ITEM_REST;
    depth -= !item->is_mpi4pys;
    PyObject *back = depth > 0 ? python.PyFrame_GetBack(frame) : NULL;
    uint32_t outer = back ? frames_from(back, depth) : 0;
    python.Py_DecRef(back);
    if (outer == ITEM_REST || (outer && item->is_mpi4pys))
        return outer;
    const struct frame_item model = {.path = item->path,
                                     .name = item->name & INT32_MAX,
                                     .is_script = true,
                                     .position = (uint32_t)python.PyFrame_GetLineNumber(frame),
                                     .outer = outer};
    return heap_reference_of(heap_intern(ITEM_FRAME, &model, sizeof model, HEAP_FOR_SITES));
}

/* With the lock held. An exception may be on its way, and none of ours must be added. */
static uint32_t find_frames(void)
{
    PyObject *type, *value, *traceback;
    python.PyErr_Fetch(&type, &value, &traceback);
    PyObject *frame = python.PyEval_GetFrame();
    uint32_t found = frame ? frames_from(frame, sites_call_depth()) : 0;
    python.PyErr_Restore(type, value, traceback);
    return found;
}

static void *note_frame_and_release(void)
{
    if (bind_functions())
        frame_at_release = find_frames();
    return python.save_thread();
}

static void *choose_hook(struct elf_reference reference, void *unused)
{
    (void)unused;
    return strcmp(reference.name, "PyEval_SaveThread") == 0 ? (void *)note_frame_and_release
                                                            : reference.bound;
}

bool python_attach(const struct elf_object *object)
{
    if (!elf_find(object, "PyInit_MPI"))
        return false;
    if (atomic_exchange(&python.mpi4py, object->dynamic) != object->dynamic)
        elf_rebind(object, choose_hook, NULL);
    return true;
}

uint32_t python_frame(void)
{
    if (!bind_functions())
        return 0;
    void *own = python.PyGILState_GetThisThreadState();
    return !own ? 0 : own == python.running_thread() ? find_frames() : frame_at_release;
}
