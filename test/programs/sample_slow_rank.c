/* The viewer's sample of a slow rank. From step 8 on, rank 5 refines its cells and takes longer. Its neighbours wait
   for its halo, theirs wait for them, and every fourth step all ranks meet. */
#include <mpi.h>
#include <rankline.h>
#include <unistd.h>

enum { HALO = 256 };

static void exchange_halo(int rank, int size) {
  static double edges[2][HALO], halos[2][HALO];
  MPI_Request requests[4];
  for (int side = 0; side < 2; side++) {
    int neighbour = (rank + size + 2 * side - 1) % size;
    MPI_Irecv(halos[side], HALO, MPI_DOUBLE, neighbour, 1 - side, MPI_COMM_WORLD, &requests[side]);
    MPI_Isend(edges[side], HALO, MPI_DOUBLE, neighbour, side, MPI_COMM_WORLD, &requests[2 + side]);
  }
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

int main(int argc, char **argv) {
  int rank, size;
  double residual = 1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int step = 0; step < 24; step++) {
    rankline_step();
    rankline_begin("update cells");
    usleep(90000 + 1500 * ((rank * 5 + step * 3) % 7));
    rankline_end("update cells");
    if (rank == 5 && step >= 8) {
      rankline_begin("refine");
      usleep(45000);
      rankline_end("refine");
    }
    exchange_halo(rank, size);
    if (step % 4 == 3) MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  }
  return MPI_Finalize();
}
