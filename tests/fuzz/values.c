/* The parsers of typed values, which must agree with each other and with what they print. */
#include "common/value.h"
#include "fuzz.h"

#include <limits.h>

static void check_integers(const char *text)
{
    long long wide = 7;
    unsigned long long positive = 7;
    int narrow = 7;
    uint64_t bits = 7;
    bool is_signed = value_parse_signed(text, &wide);
    bool is_unsigned = value_parse_unsigned(text, &positive);
    REQUIRE((is_signed || wide == 7) && (is_unsigned || positive == 7));
    REQUIRE(!is_signed || wide <= 0 || (is_unsigned && positive == (unsigned long long)wide));
    REQUIRE(!is_signed || wide >= 0 || !is_unsigned);
    REQUIRE(value_parse_int(text, &narrow) == (is_signed && wide >= INT_MIN && wide <= INT_MAX));
    REQUIRE(narrow == 7 || narrow == wide);
    REQUIRE(value_parse_sized(text, true, 1, &bits) == (is_signed && wide >= -128 && wide <= 127));
    REQUIRE(value_parse_sized(text, false, 2, &bits) == (is_unsigned && positive <= 65535));
    REQUIRE(value_parse_sized(text, false, 8, &bits) == is_unsigned);
    REQUIRE(!is_unsigned || bits == positive);
    double real;
    REQUIRE(!is_signed || (value_parse_double(text, &real) && real == (double)wide));
}

static void check_real(const char *text)
{
    double real = 7, again = 0;
    if (!value_parse_double(text, &real)) {
        REQUIRE(real == 7);
        return;
    }
    char printed[32];
    value_print_double(&TEXT_IN(printed), real);
    /* Rounding to 15 digits may take the largest and smallest out of range. */
    double size = real < 0 ? -real : real;
    if (size > 1e-300 && size < 1e300) {
        REQUIRE(value_parse_double(printed, &again));
        REQUIRE(again / real > 1 - 1e-14 && again / real < 1 + 1e-14);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    check_integers(text);
    check_real(text);
    bool truth = false, is_boolean = value_parse_boolean(text, &truth);
    REQUIRE(truth == (value_is_word(text, "1") || value_is_word(text, "true") ||
                      value_is_word(text, "yes") || value_is_word(text, "on")));
    REQUIRE(!is_boolean || !value_is_blank(text));
    free(text);
    return 0;
}
