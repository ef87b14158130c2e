/* Figures for people: about three digits, and a unit that fits. */
#ifndef PVARIUM_COMMON_HUMAN_H
#define PVARIUM_COMMON_HUMAN_H

/* Returned by value, so that `.text` can stand among a printf's arguments. */
struct human {
    char text[24];
};

struct human human_count(double count);     /* 950, 12.3k, 4.56M */
struct human human_bytes(double bytes);     /* 8 B, 1.50 KiB */
struct human human_seconds(double seconds); /* 120 ns, 3.20 s, 5 min 07 s, 2 h 03 min */

#endif
