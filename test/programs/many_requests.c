/* Loops over requests that would make a trace large. One rank. */
#include <mpi.h>

enum { REQUESTS = 3000, POLLS = 50000 };

int main(int argc, char **argv) {
  static MPI_Request requests[REQUESTS];
  static int data[REQUESTS];
  MPI_Request none = MPI_REQUEST_NULL;
  int index, done;
  MPI_Init(&argc, &argv);
  for (int i = 0; i < REQUESTS; i++) MPI_Irecv(data + i, 1, MPI_INT, 0, i, MPI_COMM_SELF, requests + i);
  for (int i = 0; i < POLLS; i++) {
    MPI_Test(requests, &done, MPI_STATUS_IGNORE);
    MPI_Test(&none, &done, MPI_STATUS_IGNORE);
    MPI_Testsome(1, &none, &done, &index, MPI_STATUSES_IGNORE);
  }
  for (int i = 0; i < REQUESTS; i++) {
    MPI_Send(&i, 1, MPI_INT, 0, i * 7 % REQUESTS, MPI_COMM_SELF);
    MPI_Waitany(REQUESTS, requests, &index, MPI_STATUS_IGNORE);
  }
  return MPI_Finalize();
}
