/* late_loader MODULE [ARG]...: brings in an MPI program with RTLD_LOCAL, as Python does. */
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    void *module = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    int (*module_main)(int, char **) = module ? dlsym(module, "main") : NULL;
    if (!module_main) {
        fprintf(stderr, "late_loader: %s\n", dlerror());
        return 1;
    }
    return module_main(argc - 1, argv + 1);
}
