/* The calls, bytes and time of each place in the application that calls MPI. */
#include "modules/module.h"
#include "modules/sites/code.h"
#include "modules/sites/depth.h"
#include "modules/sites/python.h"
#include "modules/sites/variables.h"
#include "modules/usage.h"
#include "mpi/mode.h"

static bool attach_python(const struct elf_object *object, void *unused)
{
    (void)unused;
    return python_attach(object);
}

static void note_load(const struct elf_object *object)
{
    code_note_load(object);
    if (traffic_is_profiled() && sites_call_depth() > 0)
        python_attach(object);
}

static void start(struct job *job)
{
    (void)job;
    usage_clear(ITEM_SITE);
    if (traffic_is_profiled() && sites_call_depth() > 0)
        elf_visit(attach_python, NULL);
}

const struct module sites_module = {
    .tables = {&sites_table}, .start = start, .note_load = note_load};
