#include "util/text.h"

#include <stdio.h>

void text_append_va(struct text *text, const char *format, va_list arguments)
{
    size_t room = text_fits(text) ? text->size - text->length : 0;
    int added = vsnprintf(room > 0 ? text->data + text->length : NULL, room, format, arguments);
    if (added > 0)
        text->length += (size_t)added;
}

void text_append(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_append_va(text, format, arguments);
    va_end(arguments);
}

bool text_lists(const char *list, const char *item, size_t length)
{
    do {
        size_t listed = strcspn(list, ",");
        if (listed == length && strncmp(list, item, length) == 0)
            return true;
        list += listed;
    } while (*list++ == ',');
    return false;
}

void text_disarm(char *string)
{
    for (unsigned char *byte = (unsigned char *)string; *byte; byte++) {
        bool starts_c1_control = byte[0] == 0xc2 && byte[1] >= 0x80 && byte[1] < 0xa0;
        if (starts_c1_control)
            byte[0] = byte[1] = '?';
        else if (*byte < ' ' || *byte == 0x7f)
            *byte = '?';
    }
}
