#include "common/text.h"

#include <stdio.h>

void text_append_va(struct text *text, const char *format, va_list arguments)
{
    size_t room = text_fits(text) ? text->size - text->length : 0;
    locale_t applications = uselocale(text_c_locale());
    int added = vsnprintf(room > 0 ? text->data + text->length : NULL, room, format, arguments);
    uselocale(applications);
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

/* C1 controls, and those that embed, override or isolate a direction of writing. */
static size_t control_length(const unsigned char *byte)
{
    if (byte[0] == 0xc2 && byte[1] >= 0x80 && byte[1] < 0xa0)
        return 2;
    if (byte[0] == 0xe2 && ((byte[1] == 0x80 && byte[2] >= 0xaa && byte[2] <= 0xae) ||
                            (byte[1] == 0x81 && byte[2] >= 0xa6 && byte[2] <= 0xa9)))
        return 3;
    return byte[0] < ' ' || byte[0] == 0x7f;
}

void text_disarm(char *string)
{
    for (unsigned char *byte = (unsigned char *)string; *byte; byte++)
        memset(byte, '?', control_length(byte));
}

void text_make_plain(char *string)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-";
    for (char *odd = string; *(odd += strspn(odd, plain));)
        *odd++ = '_';
}
