/* The viewer's sample of markers on one rank only: the "solver phase" events sit inside a test that was meant to
   guard the printing alone. */
#include <mpi.h>
#include <rankline.h>
#include <stdio.h>
#include <unistd.h>

enum { ITERATION = 1000, PHASE = 80000 };

static void announce(int rank, int phase) {
  if (rank == 0) {
    printf("phase %d\n", phase);
    rankline_event(PHASE, phase);
  }
}

int main(int argc, char **argv) {
  int rank, size;
  double edge[512] = {0}, halo[512], residual = 1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  rankline_name_event(ITERATION, "iteration");
  rankline_name_event(PHASE, "solver phase");
  for (int iteration = 1; iteration <= 12; iteration++) {
    rankline_event(ITERATION, iteration);
    usleep(45000);
    announce(rank, 1);
    rankline_begin("smooth");
    usleep(130000 + 5000 * ((rank * 3 + iteration * 5) % 8));
    rankline_end("smooth");
    announce(rank, 0);
    MPI_Sendrecv(edge, 512, MPI_DOUBLE, (rank + 1) % size, 0, halo, 512, MPI_DOUBLE, (rank + size - 1) % size, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  }
  return MPI_Finalize();
}
