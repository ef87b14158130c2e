/* How a rank has ended, and what it tells the watcher: a process on each host that writes the dump
 * if the ranks cannot do so together. */
#ifndef PVARIUM_RECORD_ENDING_H
#define PVARIUM_RECORD_ENDING_H

#include <stdint.h>

enum ended {
    ENDED_NOT_YET,
    ENDED_FINALIZE,
    ENDED_ABORT,
    ENDED_SIGNAL,
    ENDED_EXIT,
    ENDED_UNKNOWN, /* it has gone without a word, as by SIGKILL */
    ENDINGS
};

struct ending {
    int how;  /* an enum ended */
    int code; /* the signal or the exit status */
    int rank;
    double time; /* since 1970 */
};

static inline const char *ending_word(enum ended how)
{
    static const char *const words[ENDINGS] = {[ENDED_FINALIZE] = "finalize",
                                               [ENDED_ABORT] = "abort",
                                               [ENDED_SIGNAL] = "signal",
                                               [ENDED_EXIT] = "exit",
                                               [ENDED_UNKNOWN] = "unknown"};
    return words[how];
}

/* In the job's directory: the watcher's named pipe, and the link by which it answers a rank. */
#define WATCHER_PREFIX "watcher-"
#define WATCHER_ANSWER_PREFIX "answer-"

struct watcher_message {
    enum {
        WATCHER_FOLLOW,
        WATCHER_SAVE,    /* the rank is ending, and waits for the answer */
        WATCHER_FINISH,  /* likewise, but no other rank's end follows from that */
        WATCHER_RELEASE, /* the rank has no more need of it */
        WATCHER_STOP     /* the job has its dump */
    } request;
    int rank, pid;
};

#endif
