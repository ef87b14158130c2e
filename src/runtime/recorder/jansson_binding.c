/* RTLD_LOCAL hides jansson from the application, but not the application from the recorder: the
 * dynamic linker would prefer any json_object or json_string that the program exports, as several
 * JSON libraries do. These hidden namesakes take the recorder's calls and pass them to the jansson
 * among its own dependencies. A test checks that none is missing. */
#include "common/symbols.h"

#include <jansson.h>

/* A direct reference, without which the linker would drop the dependency. */
__attribute__((used)) static __typeof__(jansson_version_str) *const dependency =
    jansson_version_str;

#define BIND(name)                                                                                 \
    static __typeof__(name) *real_##name;                                                          \
    __attribute__((constructor)) static void bind_##name(void)                                     \
    {                                                                                              \
        real_##name = symbols_next(NULL, #name);                                                   \
    }

#define FORWARD(type, name, parameters, arguments)                                                 \
    BIND(name)                                                                                     \
    type name parameters                                                                           \
    {                                                                                              \
        return real_##name arguments;                                                              \
    }
#include "runtime/recorder/jansson_functions.def"

BIND(json_delete)
void json_delete(json_t *json)
{
    real_json_delete(json);
}

BIND(json_vpack_ex)
json_t *json_pack(const char *fmt, ...)
{
    va_list arguments;
    va_start(arguments, fmt);
    json_t *json = real_json_vpack_ex(NULL, 0, fmt, arguments);
    va_end(arguments);
    return json;
}

BIND(json_vsprintf)
json_t *json_sprintf(const char *fmt, ...)
{
    va_list arguments;
    va_start(arguments, fmt);
    json_t *json = real_json_vsprintf(fmt, arguments);
    va_end(arguments);
    return json;
}
