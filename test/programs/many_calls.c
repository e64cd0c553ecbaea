/* Each rank makes as many calls as the first argument says, and waits for nobody. */
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  for (int calls = atoi(argv[1]), mine = 1, sum; calls > 0; calls--)
    MPI_Allreduce(&mine, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_SELF);
  return MPI_Finalize();
}
