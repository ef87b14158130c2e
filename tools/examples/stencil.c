/* Heat spreading over a periodic plate: a five-point stencil with halo exchange on a Cartesian
 * process grid. It is a plain MPI program. Usage: stencil [STEPS] */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CELLS = 256, /* along each side of one rank's tile */
    WIDTH = CELLS + 2,
    DEFAULT_STEPS = 50
};

typedef double tile[WIDTH][WIDTH];

static void shift(MPI_Comm grid, int dimension, int direction, MPI_Datatype edge,
                  const double *leaving, double *arriving)
{
    int source, destination;
    MPI_Cart_shift(grid, dimension, direction, &source, &destination);
    MPI_Sendrecv(leaving, 1, edge, destination, 0, arriving, 1, edge, source, 0, grid,
                 MPI_STATUS_IGNORE);
}

static void exchange_halos(MPI_Comm grid, MPI_Datatype row, MPI_Datatype column, tile heat)
{
    shift(grid, 0, 1, row, &heat[CELLS][1], &heat[0][1]);
    shift(grid, 0, -1, row, &heat[1][1], &heat[CELLS + 1][1]);
    shift(grid, 1, 1, column, &heat[1][CELLS], &heat[1][0]);
    shift(grid, 1, -1, column, &heat[1][1], &heat[1][CELLS + 1]);
}

static void diffuse(tile now, tile next)
{
    for (int y = 1; y <= CELLS; y++)
        for (int x = 1; x <= CELLS; x++)
            next[y][x] =
                (now[y][x] + now[y - 1][x] + now[y + 1][x] + now[y][x - 1] + now[y][x + 1]) / 5;
}

static double total_heat(MPI_Comm grid, tile heat)
{
    double own = 0, total = 0;
    for (int y = 1; y <= CELLS; y++)
        for (int x = 1; x <= CELLS; x++)
            own += heat[y][x];
    MPI_Allreduce(&own, &total, 1, MPI_DOUBLE, MPI_SUM, grid);
    return total;
}

static void simulate(MPI_Comm grid, const int dims[2], long steps)
{
    static tile tiles[2];
    MPI_Datatype row, column;
    MPI_Type_contiguous(CELLS, MPI_DOUBLE, &row);
    MPI_Type_vector(CELLS, 1, WIDTH, MPI_DOUBLE, &column);
    MPI_Type_commit(&row);
    MPI_Type_commit(&column);

    /* In a corner, so that the total is only kept if the halos are right. */
    int rank;
    MPI_Comm_rank(grid, &rank);
    tiles[0][1][1] = rank == 0 ? 1000 : 0;

    for (long step = 0; step < steps; step++) {
        exchange_halos(grid, row, column, tiles[step % 2]);
        diffuse(tiles[step % 2], tiles[(step + 1) % 2]);
    }
    double total = total_heat(grid, tiles[steps % 2]);
    if (rank == 0)
        printf("stencil: %d x %d ranks, %ld steps, total heat %.3f\n", dims[0], dims[1], steps,
               total);
    MPI_Type_free(&row);
    MPI_Type_free(&column);
}

int main(int argc, char **argv)
{
    char *end = NULL;
    long steps = argc > 1 ? strtol(argv[1], &end, 10) : DEFAULT_STEPS;
    if (argc > 2 || steps < 1 || (end && *end != '\0')) {
        fputs("usage: stencil [STEPS], with at least 1 step\n", stderr);
        return 2;
    }
    MPI_Init(&argc, &argv);
    int size, dims[2] = {0, 0};
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Dims_create(size, 2, dims);

    MPI_Comm grid;
    MPI_Cart_create(MPI_COMM_WORLD, 2, dims, (int[]){1, 1}, 0, &grid);
    simulate(grid, dims, steps);
    MPI_Comm_free(&grid);
    MPI_Finalize();
    return 0;
}
