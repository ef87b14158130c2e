/* Prints the bytes that a rank holds once it has sent to, put to and got from its 26 neighbours in
 * a simulated job of 100 x 100 x 100 ranks: all that the counters allocate, and their fixed tables.
 */
#include "modules/peers/peers.h"
#include "common/keymap.h"
#include "mpi/cache.h"

#include <malloc.h>
#include <stdio.h>

enum {
    SIDE = 100
};

static size_t heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

int main(void)
{
    const int own = (SIDE * SIDE + SIDE + 1) * SIDE / 2;
    size_t before = heap_in_use();
    for (int place = 0; place < 27; place++) {
        int neighbour = own + ((place / 9 - 1) * SIDE + place / 3 % 3 - 1) * SIDE + place % 3 - 1;
        for (enum flow flow = 0; neighbour != own && flow < FLOWS; flow++)
            peer_count(false, peer_of(neighbour), flow, 8);
    }
    printf("%zu\n", heap_in_use() - before + sizeof(struct keymap) + sizeof peer_sums +
                        sizeof(struct cache));
    return 0;
}
