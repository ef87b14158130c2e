#include "mpit/client/datatypes.h"

#include "common/array.h"
#include "common/json_values.h"
#include "common/value.h"

/* The standard's list, and MPI_C_BOOL and MPI_LONG, which Open MPI uses too. */
static const struct datatype datatypes[] = {
    {MPI_INT, FORM_SIGNED, "int", sizeof(int)},
    {MPI_LONG, FORM_SIGNED, "long", sizeof(long)},
    {MPI_INT32_T, FORM_SIGNED, "int32_t", sizeof(int32_t)},
    {MPI_INT64_T, FORM_SIGNED, "int64_t", sizeof(int64_t)},
    {MPI_COUNT, FORM_SIGNED, "count", sizeof(MPI_Count)},
    {MPI_UNSIGNED, FORM_UNSIGNED, "unsigned", sizeof(unsigned)},
    {MPI_UNSIGNED_LONG, FORM_UNSIGNED, "unsigned long", sizeof(unsigned long)},
    {MPI_UNSIGNED_LONG_LONG, FORM_UNSIGNED, "unsigned long long", sizeof(unsigned long long)},
    {MPI_UINT32_T, FORM_UNSIGNED, "uint32_t", sizeof(uint32_t)},
    {MPI_UINT64_T, FORM_UNSIGNED, "uint64_t", sizeof(uint64_t)},
    {MPI_DOUBLE, FORM_DOUBLE, "double", sizeof(double)},
    {MPI_C_BOOL, FORM_BOOLEAN, "bool", sizeof(bool)},
    {MPI_CHAR, FORM_STRING, "string", sizeof(char)},
};

const struct datatype *datatype_find(MPI_Datatype handle)
{
    for (int i = 0; i < ARRAY_LENGTH(datatypes); i++)
        if (datatypes[i].handle == handle)
            return &datatypes[i];
    return NULL;
}

static json_t *decode_element(const struct datatype *type, const void *element, bool exact)
{
    bool is_narrow = type->size == sizeof(int32_t);
    switch (type->form) {
    case FORM_SIGNED:
        return json_integer(is_narrow ? *(const int32_t *)element : *(const int64_t *)element);
    case FORM_UNSIGNED:
        return json_from_unsigned(
            is_narrow ? *(const uint32_t *)element : *(const uint64_t *)element, exact);
    case FORM_DOUBLE:
        return json_from_double(*(const double *)element);
    case FORM_BOOLEAN:
        return json_boolean(*(const unsigned char *)element);
    case FORM_STRING:
        break;
    }
    return json_from_bytes(element);
}

json_t *datatype_decode(const struct datatype *type, const void *buffer, int count, bool exact)
{
    if (count == 1 || type->form == FORM_STRING)
        return decode_element(type, buffer, exact);
    json_t *array = json_array();
    for (size_t i = 0; i < (size_t)count; i++)
        json_push(&array, decode_element(type, (const char *)buffer + i * type->size, exact));
    return array;
}

bool datatype_encode(const struct datatype *type, const char *text, union datatype_number *number)
{
    if (type->form == FORM_DOUBLE)
        return value_parse_double(text, &number->real);
    if (type->form == FORM_BOOLEAN)
        return value_parse_boolean(text, &number->truth);
    uint64_t bits;
    if (!value_parse_sized(text, type->form == FORM_SIGNED, type->size, &bits))
        return false;
    if (type->size == sizeof number->narrow)
        number->narrow = (uint32_t)bits;
    else
        number->wide = bits;
    return true;
}
