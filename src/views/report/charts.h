/* The data of a page's charts, in the forms that page/types.js describes. Neighbouring ranks or
 * hosts share a bin, so that the size does not grow with the job. Each is null without data. */
#ifndef PVARIUM_VIEWS_REPORT_CHARTS_H
#define PVARIUM_VIEWS_REPORT_CHARTS_H

#include "profile/dump/dump.h"

enum {
    CHART_MOST_BINS = 128
};

struct bins {
    int width, count;
};

/* The width is a round number: 1, 2, 5, 10, 20 and so on. */
struct bins chart_bins(int members);

json_t *chart_of_traffic(const struct dump *dump);
json_t *chart_of_methods(const struct dump *dump);
json_t *chart_of_time(const struct dump *dump);
json_t *chart_of_time_distribution(const struct dump *dump);
json_t *chart_of_sizes(const struct dump *dump);

#endif
