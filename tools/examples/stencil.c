/* Heat spreading over a periodic plate: a five-point stencil with halo exchange on a Cartesian
 * process grid. It is a plain MPI program. Usage: stencil [STEPS [CELLS]] */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_CELLS = 256, /* along each side of one rank's tile */
    MOST_CELLS = 32768,
    DEFAULT_STEPS = 50
};

static void shift(MPI_Comm grid, int dimension, int direction, MPI_Datatype edge,
                  const double *leaving, double *arriving)
{
    int source, destination;
    MPI_Cart_shift(grid, dimension, direction, &source, &destination);
    MPI_Sendrecv(leaving, 1, edge, destination, 0, arriving, 1, edge, source, 0, grid,
                 MPI_STATUS_IGNORE);
}

static void exchange_halos(MPI_Comm grid, MPI_Datatype row, MPI_Datatype column, int cells,
                           double heat[][cells + 2])
{
    shift(grid, 0, 1, row, &heat[cells][1], &heat[0][1]);
    shift(grid, 0, -1, row, &heat[1][1], &heat[cells + 1][1]);
    shift(grid, 1, 1, column, &heat[1][cells], &heat[1][0]);
    shift(grid, 1, -1, column, &heat[1][1], &heat[1][cells + 1]);
}

static void diffuse(int cells, double now[restrict][cells + 2], double next[restrict][cells + 2])
{
    for (int y = 1; y <= cells; y++)
        for (int x = 1; x <= cells; x++)
            next[y][x] =
                (now[y][x] + now[y - 1][x] + now[y + 1][x] + now[y][x - 1] + now[y][x + 1]) / 5;
}

static double total_heat(MPI_Comm grid, int cells, double heat[][cells + 2])
{
    double own = 0, total = 0;
    for (int y = 1; y <= cells; y++)
        for (int x = 1; x <= cells; x++)
            own += heat[y][x];
    MPI_Allreduce(&own, &total, 1, MPI_DOUBLE, MPI_SUM, grid);
    return total;
}

static void simulate(MPI_Comm grid, const int dims[2], long steps, int cells)
{
    double(*tiles)[cells + 2][cells + 2] = calloc(2, sizeof *tiles);
    if (!tiles) {
        fputs("stencil: out of memory\n", stderr);
        MPI_Abort(grid, 1);
        return;
    }
    MPI_Datatype row, column;
    MPI_Type_contiguous(cells, MPI_DOUBLE, &row);
    MPI_Type_vector(cells, 1, cells + 2, MPI_DOUBLE, &column);
    MPI_Type_commit(&row);
    MPI_Type_commit(&column);

    /* In a corner, so that the total is only kept if the halos are right. */
    int rank;
    MPI_Comm_rank(grid, &rank);
    tiles[0][1][1] = rank == 0 ? 1000 : 0;

    for (long step = 0; step < steps; step++) {
        exchange_halos(grid, row, column, cells, tiles[step % 2]);
        diffuse(cells, tiles[step % 2], tiles[(step + 1) % 2]);
    }
    double total = total_heat(grid, cells, tiles[steps % 2]);
    if (rank == 0)
        printf("stencil: %d x %d ranks, %ld steps, total heat %.3f\n", dims[0], dims[1], steps,
               total);
    MPI_Type_free(&row);
    MPI_Type_free(&column);
    free(tiles);
}

/* 0 unless the text is a number. */
static long number_in(const char *text)
{
    char *end;
    long number = strtol(text, &end, 10);
    return *end == '\0' ? number : 0;
}

int main(int argc, char **argv)
{
    long steps = argc > 1 ? number_in(argv[1]) : DEFAULT_STEPS;
    long cells = argc > 2 ? number_in(argv[2]) : DEFAULT_CELLS;
    if (argc > 3 || steps < 1 || cells < 1 || cells > MOST_CELLS) {
        fprintf(stderr,
                "usage: stencil [STEPS [CELLS]], with at least 1 step, and 1 to %d cells along "
                "each side of a rank's tile\n",
                MOST_CELLS);
        return 2;
    }
    MPI_Init(&argc, &argv);
    int size, dims[2] = {0, 0};
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Dims_create(size, 2, dims);

    MPI_Comm grid;
    MPI_Cart_create(MPI_COMM_WORLD, 2, dims, (int[]){1, 1}, 0, &grid);
    simulate(grid, dims, steps, (int)cells);
    MPI_Comm_free(&grid);
    MPI_Finalize();
    return 0;
}
