#include "profile/connmap/method.h"

#include "common/array.h"

#include <search.h>
#include <string.h>

const struct method method_unused = {"n/a", "unknown", "none", 0, &method_unknown};
const struct method method_unknown = {"unknown", "unknown", "none", 1, &method_self};
const struct method method_self = {"self", "self", "inferred", 2, NULL};

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct method *)a)->name, ((const struct method *)b)->name);
}

static const char *store_string(char **cursor, const char *string)
{
    char *copy = *cursor;
    *cursor = stpcpy(copy, string) + 1;
    return copy;
}

static struct method *copy_method(const struct method *original, int number)
{
    struct method *copy = calloc(1, sizeof *copy + strlen(original->name) + strlen(original->kind) +
                                        strlen(original->evidence) + 3);
    if (!copy)
        return NULL;
    char *strings = (char *)(copy + 1);
    copy->name = store_string(&strings, original->name);
    copy->kind = store_string(&strings, original->kind);
    copy->evidence = store_string(&strings, original->evidence);
    copy->number = number;
    return copy;
}

const struct method *method_intern(struct method_table *table, struct method wanted)
{
    for (const struct method *fixed = &method_unused; fixed; fixed = fixed->next)
        if (compare_names(fixed, &wanted) == 0)
            return fixed;
    struct method *const *known = tfind(&wanted, &table->by_name, compare_names);
    if (known)
        return *known;

    struct method *added = copy_method(&wanted, method_table_size(table));
    if (!added || !tsearch(added, &table->by_name, compare_names)) {
        free(added);
        return NULL;
    }
    *(table->last_added ? &table->last_added->next : &table->first_added) = added;
    table->last_added = added;
    return added;
}

const struct method *method_after(const struct method_table *table, const struct method *method)
{
    return method == &method_self ? table->first_added : method->next;
}

int method_table_size(const struct method_table *table)
{
    return (table->last_added ? table->last_added : &method_self)->number + 1;
}

void method_table_clear(struct method_table *table)
{
    tdestroy(table->by_name, free);
    *table = (struct method_table){.by_name = NULL};
}

int method_compare(const struct method *a, const struct method *b)
{
    if (a == &method_unused || b == &method_unused)
        return (b == &method_unused) - (a == &method_unused);
    return compare_names(a, b);
}

int method_slowness(const struct method *method)
{
    static const char *const kinds[] = {"shared-memory", "rdma", "tcp"};
    int place = 0;
    while (place < ARRAY_LENGTH(kinds) && strcmp(method->kind, kinds[place]) != 0)
        place++;
    return place;
}

const char *method_in_words(const struct method *method)
{
    static const char *const by_slowness[] = {"shared memory", "RDMA", "TCP", NULL};
    return by_slowness[method_slowness(method)];
}

void method_print_line(const struct method *method, struct text *text)
{
    text_append(text, "%s\t%s\t%s\n", method->name, method->kind, method->evidence);
}
