/* A program may ask whether it has MPI, or one of its functions, by a weak reference or by dlsym.
 * It must get the same answer as without pvarium, whenever its MPI is loaded. So each wrapper that
 * has nothing behind it at load time becomes an indirect function, which the dynamic linker has
 * resolved anew for each look-up. */
#ifndef PVARIUM_WRAP_VISIBILITY_H
#define PVARIUM_WRAP_VISIBILITY_H

struct wrapper_export {
    const char *name;
    void *(*resolve)(void);
};

/* `wrapper` if the process has that function of MPI's, and else what the name would be bound to. */
void *visibility_resolve(const char *name, void *wrapper);

/* After the definition of `function`, which is exported as `symbol`. */
#define VISIBLE_WITH_MPI(symbol, function)                                                         \
    static __typeof__(function) local_##symbol __attribute__((alias(#symbol)));                    \
    static void *resolve_##symbol(void)                                                            \
    {                                                                                              \
        return visibility_resolve(#symbol, (void *)local_##symbol);                                \
    }                                                                                              \
    __attribute__((                                                                                \
        used, section("pvarium_exports"))) static const struct wrapper_export export_##symbol = {  \
        #symbol, resolve_##symbol};

#endif
