#include "views/report/endings.h"

#include "profile/dump/json_values.h"

#include <signal.h>
#include <string.h>

void ending_describe(const json_t *job, struct text *text)
{
    const char *ended = json_string_at(job, "ended");
    double rank = json_number_at(job, "ended_by"), signal = json_number_at(job, "signal");
    if (strcmp(ended, "finalize") == 0)
        text_append(text, "reached MPI_Finalize");
    else if (strcmp(ended, "abort") == 0)
        text_append(text, "was aborted by rank %.0f", rank);
    else if (strcmp(ended, "signal") == 0)
        text_append(text, "ended by signal %.0f (%s) on rank %.0f", signal,
                    strsignal(signal < NSIG ? (int)signal : 0), rank);
    else if (strcmp(ended, "exit") == 0)
        text_append(text, "ended when rank %.0f exited with status %.0f", rank,
                    json_number_at(job, "exit_status"));
    else
        text_append(text, "died before the end of MPI_Finalize");
}
