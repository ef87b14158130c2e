#include "views/report/report.h"

#include "common/array.h"
#include "views/report/findings.h"
#include "views/report/sections.h"

/* clang-format off */
static void (*const parts[])(const struct dump *dump, json_t *digest) = {
    find_incomplete_job, find_tcp_within_hosts, find_odd_hosts, find_stragglers,
    find_differing_cvars, find_lopsided_grid, find_tiny_messages,

    section_of_job, section_of_functions, section_of_spread, section_of_sizes, section_of_pairs,
    section_of_connections, section_of_collectives, section_of_dims, section_of_libraries,
    section_of_changed_cvars};
/* clang-format on */

json_t *report_digest(const struct dump *dump)
{
    json_t *digest = digest_create();
    for (int i = 0; i < ARRAY_LENGTH(parts); i++)
        parts[i](dump, digest);
    return digest;
}
