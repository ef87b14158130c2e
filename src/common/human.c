#include "common/human.h"

#include <stdio.h>

static struct human scaled(double figure, double step, const char *const *units)
{
    const char *const *unit = units;
    for (; unit[1] && (figure >= 999.5 || figure <= -999.5); unit++)
        figure /= step;
    double size = figure < 0 ? -figure : figure;
    int decimals = size >= 99.95 || (unit == units && size == (int)size) ? 0
                   : size >= 9.995                                       ? 1
                                                                         : 2;
    struct human human;
    if (size < 1e6)
        snprintf(human.text, sizeof human.text, "%.*f%s", decimals, figure, *unit);
    else
        snprintf(human.text, sizeof human.text, "%.3g%s", figure, *unit);
    return human;
}

struct human human_count(double count)
{
    return scaled(count, 1000, (const char *const[]){"", "k", "M", "G", "T", "P", "E", NULL});
}

struct human human_bytes(double bytes)
{
    return scaled(bytes, 1024,
                  (const char *const[]){" B", " KiB", " MiB", " GiB", " TiB", " PiB", NULL});
}

struct human human_seconds(double seconds)
{
    if (seconds == 0)
        return (struct human){"0 s"};
    if (!(seconds >= 99.95 && seconds < 1e9))
        return scaled(seconds * 1e9, 1000, (const char *const[]){" ns", " us", " ms", " s", NULL});
    struct human human;
    int whole = (int)(seconds + 0.5);
    if (whole < 3600)
        snprintf(human.text, sizeof human.text, "%d min %02d s", whole / 60, whole % 60);
    else
        snprintf(human.text, sizeof human.text, "%d h %02d min", whole / 3600, whole / 60 % 60);
    return human;
}
