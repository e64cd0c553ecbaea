/* Each rank marks a span that is longer than that of the rank before, and has events outside MPI's lifetime. */
#include <mpi.h>
#include <rankline.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int rank;
  rankline_event(1, 18446744073709551615u);
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Barrier(MPI_COMM_WORLD);
  rankline_step();
  rankline_begin("stair");
  rankline_event(80000, 1);
  usleep(30000 * (unsigned)(rank + 1));
  rankline_event(80000, 0);
  rankline_end("stair");
  MPI_Finalize();
  rankline_event(1, 0);
  if (rank == 0) rankline_name_event(1, "alive");
  return 0;
}
