#include "mpit/shared.h"

void mpit_give_string(char *buffer, int *length, const char *format, ...)
{
    if (!length)
        return;
    struct text text = {.data = buffer, .size = buffer && *length > 0 ? (size_t)*length : 0};
    va_list arguments;
    va_start(arguments, format);
    text_append_va(&text, format, arguments);
    va_end(arguments);
    /* A string that was cut reports the size of the buffer, as it does on every host. */
    if (text.size == 0 || text_fits(&text))
        *length = (int)text.length + 1;
}
