/* The viewer's sample of a deadlock. Pairs of ranks swap particles, and both send first. That works while MPI buffers
   the messages, and hangs in the step in which one pair's have grown too large. */
#include <mpi.h>
#include <rankline.h>
#include <unistd.h>

static double outgoing[1 << 17], incoming[1 << 17];

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  for (int step = 0; step < 20; step++) {
    rankline_step();
    rankline_begin("move particles");
    usleep(150000 + 8000 * ((rank * 5 + step * 3) % 7));
    rankline_end("move particles");
    int count = step == 12 && rank / 2 == 1 ? 1 << 17 : 16;
    MPI_Send(outgoing, count, MPI_DOUBLE, rank ^ 1, step, MPI_COMM_WORLD);
    MPI_Recv(incoming, 1 << 17, MPI_DOUBLE, rank ^ 1, step, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    double energy = rank;
    MPI_Allreduce(MPI_IN_PLACE, &energy, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  }
  return MPI_Finalize();
}
