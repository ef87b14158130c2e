#include "modules/dims/trace.h"

#include "common/log.h"

void dims_write_trace(uint32_t nodes, const char *what, const uint32_t *values, int count)
{
    char product[256] = "1";
    struct text text = TEXT_IN(product);
    while (count-- > 0)
        text_append(&text, "%u%s", values[count], count > 0 ? " x " : "");
    log_with_rank("dims %u: %s: %s", nodes, what, product);
}
