// The least that shows an installed package to record calls and events.
#include <mpi.h>
#include <rankline.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  rankline_event(7, 1);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
