/* What may be wrong with a job. Each adds at most one finding to the digest. docs/reports.md gives
 * their thresholds. */
#ifndef PVARIUM_VIEWS_REPORT_FINDINGS_H
#define PVARIUM_VIEWS_REPORT_FINDINGS_H

#include "profile/dump/dump.h"
#include "views/report/digest.h"

enum {
    FINDING_MOST_EXAMPLES = 5
};

void find_incomplete_job(const struct dump *dump, json_t *digest);
void find_tcp_within_hosts(const struct dump *dump, json_t *digest);
void find_odd_hosts(const struct dump *dump, json_t *digest);
void find_stragglers(const struct dump *dump, json_t *digest);
void find_differing_cvars(const struct dump *dump, json_t *digest);
void find_lopsided_grid(const struct dump *dump, json_t *digest);
void find_tiny_messages(const struct dump *dump, json_t *digest);

#endif
