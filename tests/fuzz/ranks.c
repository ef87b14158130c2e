/* The parser of rank lists, against a regular expression and a member-by-member reading. */
#include "common/rangeset.h"
#include "fuzz.h"

#include <limits.h>
#include <regex.h>

#define MEMBER "[ \t]*[0-9]+[ \t]*"
#define RANGE MEMBER "(-" MEMBER ")?"

static bool is_well_formed(const char *text)
{
    static regex_t grammar;
    static bool is_compiled;
    if (!is_compiled)
        REQUIRE(regcomp(&grammar, "^([ \t]*|" RANGE "(," RANGE ")*)$", REG_EXTENDED) == 0);
    is_compiled = true;
    return regexec(&grammar, text, 0, NULL, 0) == 0;
}

/* Of well-formed text: -1 if a range is illegal, and else whether one holds the member. */
static int lists(const char *text, double member)
{
    int is_listed = 0;
    for (; text; text = strchr(text + 1, ',')) {
        double first = -1, last = -1;
        int count = sscanf(text + (*text == ','), "%lf - %lf", &first, &last);
        if (count < 1)
            break;
        last = count == 2 ? last : first;
        if (last < first || last >= INT_MAX)
            return -1;
        is_listed |= first <= member && member <= last;
    }
    return is_listed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    struct rangeset set = {0}, again = {0};
    bool is_taken = rangeset_add_text(&set, text);
    REQUIRE(is_taken == (is_well_formed(text) && lists(text, 0) >= 0));
    for (int member = 0; is_taken && member < 12; member++)
        REQUIRE(lists(text, member) == rangeset_contains(&set, member));
    for (int i = 0; is_taken && i < set.count; i++) {
        REQUIRE(lists(text, set.ranges[i].first) && !lists(text, set.ranges[i].first - 1.0));
        REQUIRE(lists(text, set.ranges[i].last) && !lists(text, set.ranges[i].last + 1.0));
    }
    char *printed = rangeset_to_string(&set);
    REQUIRE(rangeset_add_text(&again, printed) && again.count == set.count);
    REQUIRE(rangeset_includes(&again, &set) && rangeset_size(&again) == rangeset_size(&set));
    free(printed);
    free(text);
    rangeset_clear(&set);
    rangeset_clear(&again);
    return 0;
}
