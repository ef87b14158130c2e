#include "modules/transport/observers/hooks.h"

#include "common/elf.h"
#include "common/text.h"
#include "mpi/pmpi.h"
#include "mpi/workarounds.h"

#include <dlfcn.h>
#include <pthread.h>

static int (*load_plugins)(void *framework, int flags);

struct attachment {
    const struct layer_hooks *layer;
    char user[PATH_MAX];
};

static bool uses_layer(const struct elf_object *object, const struct layer_hooks *layer)
{
    return elf_needs(object, layer->soname) && pmpi_holds_code(object->dynamic);
}

static bool note_user(const struct elf_object *object, void *context)
{
    struct attachment *attachment = context;
    if (!uses_layer(object, attachment->layer))
        return false;
    text_append(&TEXT_IN(attachment->user), "%s", object->info.dlpi_name);
    return true;
}

static void *choose_layers_hook(struct elf_reference reference, void *context)
{
    const struct attachment *attachment = context;
    void *hook = attachment->layer->hook_for(reference.name);
    return hook ? hook : reference.bound;
}

static bool rebind_user(const struct elf_object *object, void *context)
{
    const struct attachment *attachment = context;
    if (uses_layer(object, attachment->layer))
        elf_rebind(object, choose_layers_hook, context);
    return false;
}

/* It binds each time, since Open MPI may have unloaded the layer and loaded it again. */
static void attach_layer(const struct layer_hooks *layer)
{
    struct attachment attachment = {.layer = layer};
    void *user =
        elf_visit(note_user, &attachment) ? dlopen(attachment.user, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!user)
        return;
    layer->bind(user);
    elf_visit(rebind_user, &attachment);
    dlclose(user);
}

static void attach_layers(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    attach_layer(&ucx_hooks);
    attach_layer(&ofi_hooks);
    pthread_mutex_unlock(&lock);
}

static int load_and_attach(void *framework, int flags)
{
    int status = load_plugins(framework, flags);
    pmpi_add_missing_constructor();
    attach_layers();
    return status;
}

static void *choose_plugins_hook(struct elf_reference reference, void *unused)
{
    (void)unused;
    return strcmp(reference.name, pmpi.quirks.loads_plugins) == 0 ? (void *)load_and_attach
                                                                  : reference.bound;
}

static bool rebind_pmpi(const struct elf_object *object, void *unused)
{
    if (!span_holds(pmpi.span, object->dynamic))
        return false;
    elf_rebind(object, choose_plugins_hook, unused);
    return true;
}

void hooks_attach(void)
{
    attach_layers();
    if (pmpi.quirks.loads_plugins && (load_plugins = pmpi_function(pmpi.quirks.loads_plugins)))
        elf_visit(rebind_pmpi, NULL);
}
