#include "common/nearest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

static int edit_distance(const char *from, const char *to)
{
    int from_length = (int)strnlen(from, NEAREST_NAME_SIZE - 1);
    int to_length = (int)strnlen(to, NEAREST_NAME_SIZE - 1);
    int row[NEAREST_NAME_SIZE];
    for (int j = 0; j < NEAREST_NAME_SIZE; j++)
        row[j] = j;

    for (int i = 0; i < from_length; i++) {
        int diagonal = row[0]++;
        for (int j = 0; j < to_length; j++) {
            int differs = tolower((unsigned char)from[i]) != tolower((unsigned char)to[j]);
            int replaced = diagonal + differs;
            int inserted_or_deleted = MIN(row[j], row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, inserted_or_deleted);
        }
    }
    return row[to_length];
}

void nearest_offer(struct nearest *nearest, const char *name)
{
    int distance = edit_distance(nearest->typed, name);
    /* A name typed without its prefix, such as PVARIUM_, is one typo and not eight. */
    const char *unprefixed = strchr(name, '_');
    if (unprefixed) {
        int without_prefix = edit_distance(nearest->typed, unprefixed + 1) + 1;
        distance = MIN(distance, without_prefix);
    }
    if (nearest->name[0] == '\0' || distance < nearest->distance) {
        snprintf(nearest->name, sizeof nearest->name, "%s", name);
        nearest->distance = distance;
    }
}

struct suggestion nearest_suggest(const struct nearest *nearest)
{
    struct suggestion suggestion = {"."};
    int most_typos = MAX((int)strnlen(nearest->typed, NEAREST_NAME_SIZE) / 4, 2);
    if (nearest->name[0] && nearest->distance <= most_typos)
        snprintf(suggestion.text, sizeof suggestion.text, ": did you mean %s?", nearest->name);
    return suggestion;
}
