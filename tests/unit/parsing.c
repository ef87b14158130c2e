/* A share is parsed rightly or not at all, whichever of jansson's allocations fails. */
#include "profile/document/parsing.h"

#include "unit.h"

#include <stdio.h>

static int to_come;

static void *allocate_or_fail(size_t size)
{
    return --to_come == 0 ? NULL : malloc(size);
}

TEST(no_byte_is_lost_from_a_token_of_any_length)
{
    json_set_alloc_funcs(allocate_or_fail, free);
    for (int length = 1; length < 140; length++) {
        char text[300];
        snprintf(text, sizeof text, "{\"k\":[\"\\\"%0*d\",-1.2345678901234567e-300]}", length, 7);
        to_come = 0;
        json_t *right = json_loads(text, 0, NULL);
        for (int nth = 1, has_failed = true; has_failed; nth++) {
            to_come = nth;
            json_t *parsed = parse_and_free(strdup(text), strlen(text));
            has_failed = to_come <= 0;
            assert_true(json_equal(parsed, right) || (has_failed && !parsed));
            json_decref(parsed);
        }
        json_decref(right);
    }
}

TEST(no_text_is_no_document)
{
    assert_null(parse_and_free(strdup(""), 0));
    assert_null(parse_and_free(strdup("[\"\\"), 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_byte_is_lost_from_a_token_of_any_length),
        cmocka_unit_test(no_text_is_no_document),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
