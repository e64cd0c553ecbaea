/* Rank 1 lets five messages from rank 0 arrive before it receives them. With an argument, it uses MPI_T itself. */
#include <mpi.h>
#include <unistd.h>

#include "check.h"

int main(int argc, char **argv) {
  int rank, data = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (argc > 1) {
    int count, provided;
    CHECK(MPI_T_pvar_get_num(&count) == MPI_T_ERR_NOT_INITIALIZED);
    CHECK(MPI_T_init_thread(MPI_THREAD_SINGLE, &provided) == MPI_SUCCESS && MPI_T_finalize() == MPI_SUCCESS);
  }
  if (rank == 0) {
    for (int tag = 1; tag <= 6; tag++) MPI_Send(&data, 1, MPI_INT, 1, tag, MPI_COMM_WORLD);
    MPI_Recv(&data, 1, MPI_INT, 1, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  } else {
    for (int tag = 6; tag >= 1; tag--) {
      MPI_Recv(&data, 1, MPI_INT, 0, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      usleep(2000);
    }
    MPI_Send(&data, 1, MPI_INT, 0, 7, MPI_COMM_WORLD);
  }
  MPI_Finalize();
  return 0;
}
