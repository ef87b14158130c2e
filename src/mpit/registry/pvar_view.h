/* One handle's view of a pvar. Views of the same pvar never affect each other. On stored variables,
 * all but opening and closing takes no lock and allocates nothing. On callbacks, reading does not.
 * Each function returns PVARIUM_ABSENT once the pvar has been withdrawn. */
#ifndef PVARIUM_MPIT_REGISTRY_PVAR_VIEW_H
#define PVARIUM_MPIT_REGISTRY_PVAR_VIEW_H

#include "mpit/registry/entry.h"

struct pvar_view {
    struct registry_entry *pvar;
    unsigned generation;
    bool is_stored_number;
    struct pvarium_query query;
    unsigned kept_type, shown_type; /* they differ for timers, in unit too */

    /* Of a sum of the library's, for each element. Bit 0 says whether it runs. Above it stands the
     * baseline if so, and else the frozen value. One word, so that a signal handler never meets
     * half an update. */
    _Atomic uint64_t *states;
    /* Of a sum from a callback: room for its totals, and who may use that room. */
    uint64_t *totals;
    pthread_mutex_t totals_lock;
    _Atomic unsigned totals_taken;

    struct mark **marks; /* of a watermark or a pvarium_timer, for each element */
    atomic_bool has_start_value;
};

/* A plain type. Timers in seconds can be shown as whole nanoseconds. */
unsigned pvar_shown_type(const struct registry_entry *pvar, bool integer_timers);

struct pvar_view_options {
    const void *comm; /* must outlive the view */
    bool integer_timers;
    bool is_whole_total; /* a callback's sum is shown as it comes, and not from now on */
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

#endif
