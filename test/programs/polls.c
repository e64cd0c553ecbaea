/* Polls in vain 100,000 times with each of two calls, and then once with success. */
#include <mpi.h>

#include "check.h"

int main(int argc, char **argv) {
  int data, index, flag;
  MPI_Request request;
  MPI_Init(&argc, &argv);
  MPI_Irecv(&data, 1, MPI_INT, 0, 1, MPI_COMM_SELF, &request);
  for (int i = 0; i < 100000; i++) {
    MPI_Testany(1, &request, &index, &flag, MPI_STATUS_IGNORE);
    MPI_Iprobe(MPI_ANY_SOURCE, 2, MPI_COMM_SELF, &flag, MPI_STATUS_IGNORE);
  }
  MPI_Ssend(&index, 1, MPI_INT, 0, 1, MPI_COMM_SELF);
  MPI_Testany(1, &request, &index, &flag, MPI_STATUS_IGNORE);
  CHECK(flag);
  MPI_Finalize();
  return 0;
}
