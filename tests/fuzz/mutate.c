/* Changes a value within the JSON, since changed bytes seldom get past its parser. */
#include "fuzz.h"

#include <jansson.h>
#include <string.h>

static const char odd_values[] =
    "[null, true, false, 0, -1, 1, 2, 3, 0.5, 4194304, 2147483647, 2000000000, 1e19, 1e308, -1e308,"
    " 1e-308, \"\", \"0-2147483646\", \"0,2\", \"1-3\", \"n/a\", \"self\", \"tcp\", \"any\", \"_\","
    " \"mpi__calls\", \"2147483647x1\", \"1x1x9\", \"=\\u001b<\\n\\\"\\u8a08\", [], [null], [1, 2],"
    " [1e308, 1e308], {}]";

struct place {
    json_t *parent;
    const char *key; /* or else the index */
    size_t index;
};

static json_t *value_at(struct place place)
{
    return place.key ? json_object_get(place.parent, place.key)
                     : json_array_get(place.parent, place.index);
}

/* Every place within `parent` is as likely. */
static void choose(json_t *parent, struct place *chosen, unsigned *count, unsigned *seed)
{
    struct place place = {.parent = parent};
    json_t *child;
    json_array_foreach(parent, place.index, child) {
        if ((unsigned)rand_r(seed) % ++*count == 0)
            *chosen = place;
        choose(child, chosen, count, seed);
    }
    json_object_foreach(parent, place.key, child) {
        if ((unsigned)rand_r(seed) % ++*count == 0)
            *chosen = place;
        choose(child, chosen, count, seed);
    }
}

static struct place any_place(json_t *root, unsigned *seed)
{
    struct place place = {0};
    choose(root, &place, &(unsigned){0}, seed);
    return place;
}

static json_t *new_value(json_t *root, const json_t *old, unsigned *seed)
{
    if (json_is_string(old) && rand_r(seed) % 2) {
        char text[256];
        size_t length = strnlen(json_string_value(old), sizeof text);
        memcpy(text, json_string_value(old), length);
        return json_stringn(text, LLVMFuzzerMutate((uint8_t *)text, length, sizeof text));
    }
    json_t *odd = json_loads(odd_values, 0, NULL);
    json_t *value = json_deep_copy(value_at(any_place(rand_r(seed) % 3 ? odd : root, seed)));
    json_decref(odd);
    return value;
}

static void change(json_t *root, unsigned *seed)
{
    struct place place = any_place(root, seed);
    int way = rand_r(seed) % 8;
    if (!place.parent)
        return;
    if (way == 0 && place.key)
        json_object_del(place.parent, place.key);
    else if (way == 0)
        json_array_remove(place.parent, place.index);
    else if (way == 1 && !place.key)
        json_array_append_new(place.parent, json_deep_copy(value_at(place)));
    else if (place.key)
        json_object_set_new(place.parent, place.key, new_value(root, value_at(place), seed));
    else
        json_array_set_new(place.parent, place.index, new_value(root, value_at(place), seed));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    json_t *root = rand_r(&seed) % 16 ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    if (!root)
        return LLVMFuzzerMutate(data, size, most);
    change(root, &seed);
    size_t written = json_dumpb(root, (char *)data, most, JSON_COMPACT);
    json_decref(root);
    return written < most ? written : most;
}
