#ifndef PVARIUM_COMMON_TEXT_H
#define PVARIUM_COMMON_TEXT_H

#include <locale.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

/* Text built in the caller's buffer. As with snprintf, `length` goes on counting past `size`, so
 * an empty struct measures. */
struct text {
    char *data;
    size_t size;
    size_t length;
};

#define TEXT_IN(array) ((struct text){.data = (array), .size = sizeof(array)})
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* glibc hands out its built-in object for this one, so it cannot fail and needs no freeing. */
static inline locale_t text_c_locale(void)
{
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

/* Numbers have a decimal point, whatever locale the application has set. */
void text_append(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_append_va(struct text *text, const char *format, va_list arguments);

static inline bool text_fits(const struct text *text)
{
    return text->length < text->size;
}

static inline bool text_begins_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

static inline const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* Whether the first `length` bytes of `item` are one of the comma-separated `list`. */
bool text_lists(const char *list, const char *item, size_t length);

static inline bool text_has_item(const char *list, const char *item)
{
    return text_lists(list, item, strlen(item));
}

/* Replaces control characters in place, so that foreign text cannot steer a terminal. */
void text_disarm(char *string);

/* Replaces what does not belong in a file's name, a URL or a shell's word. */
void text_make_plain(char *string);

#endif
