#include "mpit/values/datatypes.h"

#include "common/array.h"
#include "common/value.h"

#include <string.h>

/* In the order of DATATYPE_FIND. */
static const struct datatype datatypes[] = {
    {FORM_SIGNED, "int", sizeof(int)},
    {FORM_SIGNED, "long", sizeof(long)},
    {FORM_SIGNED, "int32_t", sizeof(int32_t)},
    {FORM_SIGNED, "int64_t", sizeof(int64_t)},
    {FORM_SIGNED, "count", sizeof(MPI_Count)},
    {FORM_UNSIGNED, "unsigned", sizeof(unsigned)},
    {FORM_UNSIGNED, "unsigned long", sizeof(unsigned long)},
    {FORM_UNSIGNED, "unsigned long long", sizeof(unsigned long long)},
    {FORM_UNSIGNED, "uint32_t", sizeof(uint32_t)},
    {FORM_UNSIGNED, "uint64_t", sizeof(uint64_t)},
    {FORM_DOUBLE, "double", sizeof(double)},
    {FORM_BOOLEAN, "bool", sizeof(bool)},
    {FORM_STRING, "string", sizeof(char)},
};

const struct datatype *datatype_among(MPI_Datatype handle, const MPI_Datatype *handles)
{
    for (int i = 0; i < ARRAY_LENGTH(datatypes); i++)
        if (handles[i] == handle)
            return &datatypes[i];
    return NULL;
}

uint64_t datatype_widen(const struct datatype *type, const void *values, int index)
{
    union datatype_number number = {.wide = 0};
    memcpy(&number, (const char *)values + (size_t)index * type->size, type->size);
    if (type->size == sizeof number.narrow)
        return type->form == FORM_SIGNED ? (uint64_t)(int32_t)number.narrow : number.narrow;
    return type->form == FORM_BOOLEAN ? number.wide != 0 : number.wide;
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
