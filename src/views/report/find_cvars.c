#include "profile/dump/json_values.h"
#include "views/report/findings.h"
#include "views/report/settings.h"

enum {
    MOST_CVARS = 2 * FINDING_MOST_EXAMPLES
};

void find_differing_cvars(const struct dump *dump, json_t *digest)
{
    size_t shown = digest_most_rows(digest, MOST_CVARS);
    json_t *finding = NULL;
    size_t index, count = 0;
    const json_t *cvar;
    json_array_foreach(dump->cvars, index, cvar) {
        const char *name = json_string_at(cvar, "name");
        if (!setting_differs(cvar) || setting_is_incidental(dump, name) || ++count > shown)
            continue;
        if (!finding)
            finding = digest_add_finding(
                digest, "differing-cvars", phrase("Cvars differ between ranks"),
                phrase(
                    "Unless that is meant, give all ranks one value with pvarium run --set. "
                    "Look for a shell profile or a file of settings that only some hosts have."));
        bool must_agree = strstr(json_string_at(cvar, "scope"), "_eq") != NULL;
        finding_add_evidence(finding,
                             phrase("%s is %s.%s", name, setting_describe(dump, cvar).text,
                                    must_agree ? " Its scope asks for equal values." : ""));
    }
    if (count > shown)
        finding_add_evidence(finding, phrase("%zu more differ.", count - shown));
}
