/* If jansson 2.14 cannot grow its buffer for a token, it drops a byte and goes on, to a wrong value
 * or a crash. That buffer never shrinks, so a first string that is longer than any other token
 * takes all its growth, where a lost byte does no harm. */
#include "profile/document/parsing.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 32
};

/* Past a power of two, so that its closing quote is not the byte that needs more room. */
static size_t filler_length(const char *text, size_t size)
{
    size_t room = LONGEST_NUMBER;
    for (const char *end = text + size;
         text < end && (text = memchr(text, '"', (size_t)(end - text)));) {
        const char *start = text++;
        while (text < end && *text != '"')
            text += *text == '\\' ? 2 : 1;
        for (text++; room < (size_t)(text - start);)
            room *= 2;
    }
    return room + room / 4;
}

json_t *parse_and_free(char *text, size_t size)
{
    size_t filler = filler_length(text, size), start = filler + strlen("[\"\",");
    char *padded = realloc(text, start + size + 1);
    if (!padded) {
        free(text);
        return NULL;
    }
    memmove(padded + start, padded, size);
    memset(padded, '.', start);
    padded[0] = '[';
    padded[1] = padded[start - 2] = '"';
    padded[start - 1] = ',';
    padded[start + size] = ']';
    json_t *pair = json_loadb(padded, start + size + 1, 0, NULL);
    free(padded);
    json_t *document = json_incref(json_array_get(pair, 1));
    json_decref(pair);
    return document;
}
