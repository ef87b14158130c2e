#include "reader/dump_file.h"

#include "client/json_values.h"
#include "reader/schema.h"

#include <errno.h>

/* Windows editors put one before UTF-8. */
static void skip_byte_order_mark(FILE *stream)
{
    for (const char *mark = "\xef\xbb\xbf"; *mark; mark++) {
        int byte = getc(stream);
        if (byte != (unsigned char)*mark) {
            ungetc(byte, stream);
            return;
        }
    }
}

static json_t *parse(FILE *stream, struct text *error)
{
    skip_byte_order_mark(stream);
    json_error_t fault;
    json_t *dump = json_loadf(stream, JSON_REJECT_DUPLICATES, &fault);
    if (!dump && ferror(stream))
        text_append(error, "%s", strerror(errno));
    else if (!dump)
        text_append(error, "line %d, column %d: not valid JSON in UTF-8: %s", fault.line,
                    fault.column, fault.text);
    return dump;
}

static bool check_schema(const json_t *dump, struct text *error)
{
    const char *schema = json_string_at(dump, "schema");
    if (strcmp(schema, DUMP_SCHEMA) == 0)
        return true;
    if (text_begins_with(schema, DUMP_SCHEMA_FAMILY))
        text_append(error, "its schema is %.40s, and this pvarium reads " DUMP_SCHEMA, schema);
    else
        text_append(error, "not a pvarium dump: it lacks \"schema\": \"" DUMP_SCHEMA "\"");
    return false;
}

json_t *dump_file_load(const char *path, struct text *error)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    if (!stream) {
        text_append(error, "%s", strerror(errno));
        return NULL;
    }
    json_t *dump = parse(stream, error);
    if (stream != stdin)
        fclose(stream);
    if (dump && !check_schema(dump, error))
        json_drop(&dump);
    return dump;
}
