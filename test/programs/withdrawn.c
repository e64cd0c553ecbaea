/* Requests that are cancelled and then freed, on two ranks. Nothing here is lost or left over. */
#include <mpi.h>

static void withdraw(MPI_Request *request) {
  MPI_Cancel(request);
  MPI_Request_free(request);
}

int main(int argc, char **argv) {
  static int rank, data[8];
  MPI_Request request;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) {
    MPI_Ssend(data, 1, MPI_INT, 1, 1, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Send(data, 2, MPI_INT, 1, 2, MPI_COMM_WORLD);
    MPI_Isend(data, 1, MPI_INT, 1, 3, MPI_COMM_WORLD, &request);
    withdraw(&request);
  } else {
    /* The first has been matched by the time that it is cancelled, and the others have not. */
    MPI_Irecv(data, 1, MPI_INT, 0, 1, MPI_COMM_WORLD, &request);
    MPI_Barrier(MPI_COMM_WORLD);
    withdraw(&request);
    MPI_Irecv(data + 1, 1, MPI_FLOAT, 0, 2, MPI_COMM_WORLD, &request);
    withdraw(&request);
    MPI_Irecv(data + 2, 1, MPI_INT, MPI_ANY_SOURCE, 4, MPI_COMM_WORLD, &request);
    withdraw(&request);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Recv(data + 4, 2, MPI_INT, 0, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  MPI_Comm ring;
  MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){0}, 0, &ring);
  MPI_Comm_disconnect(&ring);
  return MPI_Finalize();
}
