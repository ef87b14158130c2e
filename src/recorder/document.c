#include "recorder/document.h"

#include "client/json_values.h"
#include "reader/schema.h"
#include "recorder/connections_section.h"
#include "recorder/report.h"
#include "recorder/variables_section.h"

json_t *document_build(json_t *job, const json_t *report)
{
    int ranks = (int)json_integer_at(job, "ranks");
    json_t *dump = json_pack("{s:s, s:o}", "schema", DUMP_SCHEMA, "job", job);
    json_put(&dump, "connections", connections_section(report, ranks));
    report_put_sections(&dump, report);
    variables_section_put(&dump, report, ranks);
    return dump;
}
