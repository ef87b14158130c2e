/* One handle's view of a pvar. Views of the same pvar never affect each other. On stored variables,
 * all but opening and closing takes no lock and allocates nothing. On callbacks, reading does not.
 * Each function returns PVARIUM_ABSENT once the pvar has been withdrawn. */
#ifndef PVARIUM_MPIT_REGISTRY_PVAR_VIEW_H
#define PVARIUM_MPIT_REGISTRY_PVAR_VIEW_H

#include "common/buffer.h"
#include "mpit/registry/pvar_cells.h"

/* A plain type. Timers in seconds can be shown as whole nanoseconds. */
unsigned pvar_shown_type(const struct registry_entry *pvar, bool integer_timers);

struct pvar_view_options {
    const void *comm; /* must outlive the view */
    bool integer_timers;
};

/* After a failure there is nothing to close. */
enum pvarium_status pvar_view_open(struct pvar_view *view, struct registry_entry *pvar,
                                   struct pvar_view_options options);
void pvar_view_close(struct pvar_view *view);

/* Writes query.count values of the shown type. */
enum pvarium_status pvar_view_read(struct pvar_view *view, void *values);

/* These are for sums and watermarks. Asking for the present state changes nothing. */
enum pvarium_status pvar_view_set_running(struct pvar_view *view, bool running);
enum pvarium_status pvar_view_write(struct pvar_view *view, const void *values);

/* Unless `values` is NULL, it gets what each element held, with no gap before the reset. */
enum pvarium_status pvar_view_reset(struct pvar_view *view, void *values);

/* Appends what a callback gives, in the shown type. A sum comes as its whole
 * total. It uses no heap. With more than `most` elements it gives only their `count`. */
enum pvarium_status pvar_call_back(struct registry_entry *pvar, struct pvar_view_options options,
                                   int most, struct buffer *values, int *count);

#endif
