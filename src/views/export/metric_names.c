#include "views/export/metric_names.h"

#include "profile/dump/json_values.h"
#include "profile/dump/units.h"

#include <ctype.h>
#include <fnmatch.h>

enum {
    STEM_SIZE = 257
};

/* The words that promtool objects to: types, abbreviated units, and units that are not the base. */
#define PREFIX                                                                                     \
    "@(pico|nano|micro|milli|centi|deci|deca|hecto|kilo|kibi|mega|mibi|mebi|giga|gibi|tera|tebi|"  \
    "peta|pebi)"
#define BASE_UNIT "@(amperes|bytes|celsius|grams|joules|kelvin|meters|metres|seconds|volts)"
#define OTHER_UNIT                                                                                 \
    "@(minutes|hours|days|weeks|kelvins|fahrenheit|rankine|inches|yards|miles|bits|calories|"      \
    "pounds|ounces)"
#define FORBIDDEN_WORD                                                                             \
    "@(counter|gauge|histogram|summary|s|ms|us|ns|sec|b|kb|mb|gb|tb|pb|m|h|d|" PREFIX BASE_UNIT    \
    "|?(" PREFIX ")" OTHER_UNIT ")"

static bool ends_with(const char *string, const char *ending)
{
    size_t length = strlen(string), tail = strlen(ending);
    return length >= tail && strcasecmp(string + length - tail, ending) == 0;
}

/* A word for the unit goes, since the value is converted. Any other forbidden one gains an x. */
static void mend(const json_t *pvar, char stem[STEM_SIZE])
{
    char name[STEM_SIZE / 2];
    snprintf(name, sizeof name, "%s", json_string_at(pvar, "name"));
    for (char *letter = name; *letter; letter++)
        *letter = isascii(*letter) && isalnum(*letter) ? *letter : '_';
    struct unit unit = unit_of(pvar);
    struct text text = {.data = stem, .size = STEM_SIZE};
    stem[0] = '\0';
    for (char *rest = name, *word; (word = strsep(&rest, "_"));) {
        bool is_forbidden = fnmatch(FORBIDDEN_WORD, word, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
        bool is_stale_unit = unit.dimension != DIMENSION_NONE &&
                             strcasecmp(word, unit_base_name(unit)) != 0 &&
                             (strcasecmp(word, json_string_at(pvar, "unit")) == 0 ||
                              unit_named(word).dimension == unit.dimension);
        if (!is_stale_unit)
            text_append(&text, "%s%s%s", text.length > 0 ? "_" : "", word, is_forbidden ? "x" : "");
    }
}

struct family *metric_declare(struct metrics *metrics, const char *key, const json_t *pvar)
{
    char stem[STEM_SIZE], unit[16] = "", ending[32];
    mend(pvar, stem);
    bool is_counter = unit_accumulates(pvar);
    const char *base = unit_base_name(unit_of(pvar));
    if (*base)
        snprintf(unit, sizeof unit, "_%s", base);
    if (strcasestr(stem, unit))
        unit[0] = '\0';
    /* These endings belong to other types. */
    bool has_foreign_ending =
        !is_counter && !*unit &&
        (ends_with(stem, "_total") || ends_with(stem, "_count") || ends_with(stem, "_sum") ||
         ends_with(stem, "_bucket") || text_has_item("total,count,sum,bucket", stem));
    text_append(&TEXT_IN(ending), "%s%s", has_foreign_ending ? "_value" : unit,
                is_counter ? "_total" : "");
    return metrics_declare(metrics, key,
                           (struct family_form){stem, ending, is_counter ? "counter" : "gauge",
                                                json_string_at(pvar, "description")});
}
