/* late_loader MODULE [ARG]... [--then MODULE [ARG]...]...: brings in programs with RTLD_LOCAL, as
 * Python does, and runs each in turn. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static int run_module(int argc, char **argv)
{
    void *module = dlopen(argv[0], RTLD_NOW | RTLD_LOCAL);
    int (*module_main)(int, char **) = module ? dlsym(module, "main") : NULL;
    if (!module_main) {
        fprintf(stderr, "late_loader: %s\n", dlerror());
        return 1;
    }
    return module_main(argc, argv);
}

int main(int argc, char **argv)
{
    int status = 0;
    for (int first = 1, end = 1; status == 0 && first < argc; first = ++end) {
        while (end < argc && strcmp(argv[end], "--then") != 0)
            end++;
        status = run_module(end - first, argv + first);
    }
    return status;
}
