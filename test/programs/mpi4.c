/* What MPI 4.0 added, on two ranks. */
#include <mpi.h>

#include "check.h"

int main(int argc, char **argv) {
  int rank, in[16] = {0}, out[16];
  MPI_Request request;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  if (rank == 0) MPI_Send_c(in, 3, MPI_INT, 1, 1, MPI_COMM_WORLD);
  else MPI_Recv_c(out, 16, MPI_INT, 0, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Send_c(in, 3000000000, MPI_INT, MPI_PROC_NULL, 2, MPI_COMM_WORLD);
  MPI_Allgatherv_c(in, 2 + rank, MPI_INT, out, (MPI_Count[]){2, 3}, (MPI_Aint[]){0, 2}, MPI_INT, MPI_COMM_WORLD);

  MPI_Allreduce_init(in, out, 2, MPI_INT, MPI_SUM, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  MPI_Start(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Request_free(&request);

  if (rank == 0) MPI_Psend_init(in, 2, 4, MPI_INT, 1, 3, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  else MPI_Precv_init(out, 2, 4, MPI_INT, 0, 3, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  MPI_Start(&request);
  if (rank == 0) MPI_Pready_range(0, 1, request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Request_free(&request);

  MPI_Isendrecv(&rank, 1, MPI_INT, 1 - rank, 4, out, 1, MPI_INT, 1 - rank, 4, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  CHECK(out[0] == 1 - rank);
  MPI_Finalize();
  return 0;
}
