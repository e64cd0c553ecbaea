/* The start page's sample with stacks: heat flows along a plate, and the rank that holds the flame refines its cells.
   Built with mpicc -O2 -g -fno-inline, and recorded on two ranks with --sample. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { ROWS = 400, COLUMNS = 600, STEPS = 14, SWEEPS = 100 };
static double plate[ROWS + 2][COLUMNS], next[ROWS + 2][COLUMNS];
static int rank, size;

static void exchange_halo(void) {
  int up = rank > 0 ? rank - 1 : MPI_PROC_NULL, down = rank + 1 < size ? rank + 1 : MPI_PROC_NULL;
  MPI_Request requests[4];
  MPI_Irecv(plate[0], COLUMNS, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Irecv(plate[ROWS + 1], COLUMNS, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, &requests[1]);
  MPI_Isend(plate[1], COLUMNS, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, &requests[2]);
  MPI_Isend(plate[ROWS], COLUMNS, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, &requests[3]);
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

static void sweep(int rows) {
  for (int i = 1; i <= rows; i++)
    for (int j = 1; j < COLUMNS - 1; j++)
      next[i][j] = (plate[i - 1][j] + plate[i + 1][j] + plate[i][j - 1] + plate[i][j + 1]) / 4;
  memcpy(plate[1], next[1], rows * sizeof plate[0]);
}

static void diffuse(void) {
  for (int i = 0; i < SWEEPS; i++) sweep(ROWS);
}

static void burn(int rows) {
  for (int i = 1; i <= rows; i++)
    for (int j = 1; j < COLUMNS - 1; j++) plate[i][j] += 1e-3 * exp(-1 / (1 + plate[i][j]));
}

static void refine_flame(int step) {
  for (int i = 0; i < 10 + 4 * step; i++) burn(ROWS / 4);
}

static double total_heat(void) {
  double own = 0, total;
  for (int i = 1; i <= ROWS; i++)
    for (int j = 0; j < COLUMNS; j++) own += plate[i][j];
  MPI_Allreduce(&own, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return total;
}

static double advance(int step) {
  exchange_halo();
  diffuse();
  if (rank == 1) refine_flame(step);
  return total_heat();
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int i = 0; i < ROWS + 2; i++)
    for (int j = 0; j < COLUMNS; j++) plate[i][j] = 1;
  for (int step = 0; step < STEPS; step++) {
    double heat = advance(step);
    if (rank == 0) printf("step %d: %g\n", step, heat);
  }
  MPI_Finalize();
  return 0;
}
