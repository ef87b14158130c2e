#include "record/variable.h"

size_t variable_begin(struct buffer *buffer, const struct variable *variable)
{
    size_t beginning = buffer_begin_bytes(buffer);
    buffer_put_string(buffer, variable->name);
    buffer_put_string(buffer, variable->var_class);
    buffer_put_string(buffer, variable->scope);
    buffer_put_string(buffer, variable->type);
    buffer_put_string(buffer, variable->bind);
    buffer_put_string(buffer, variable->provider);
    buffer_put_string(buffer, variable->unit);
    buffer_put_string(buffer, variable->description);
    buffer_put_number(buffer, variable->storage.offset);
    buffer_put_number(buffer, variable->storage.is_in_nanoseconds);
    return beginning;
}

bool variable_decode(struct bytes encoded, struct variable *variable)
{
    struct cursor cursor = cursor_over(encoded);
    variable->encoded = encoded;
    variable->name = cursor_string(&cursor);
    variable->var_class = cursor_string(&cursor);
    variable->scope = cursor_string(&cursor);
    variable->type = cursor_string(&cursor);
    variable->bind = cursor_string(&cursor);
    variable->provider = cursor_string(&cursor);
    variable->unit = cursor_string(&cursor);
    variable->description = cursor_string(&cursor);
    variable->storage.offset = cursor_number(&cursor);
    variable->storage.is_in_nanoseconds = cursor_number(&cursor);
    variable->choices = cursor.rest;
    return !cursor.has_failed;
}
