/* Point-to-point in every mode, on two ranks. Each message has a tag of its own. */
#include <mpi.h>

#include "check.h"

static int rank, data[64];

static void modes(void) {
  static char buffer[4096];
  MPI_Request request;
  MPI_Status status;
  if (rank == 0) {
    MPI_Buffer_attach(buffer, sizeof buffer);
    MPI_Send(data, 1, MPI_INT, 1, 1, MPI_COMM_WORLD);
    MPI_Ssend(data, 2, MPI_INT, 1, 2, MPI_COMM_WORLD);
    MPI_Bsend(data, 3, MPI_INT, 1, 3, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Rsend(data, 4, MPI_INT, 1, 4, MPI_COMM_WORLD);
    MPI_Send(data, 5, MPI_INT, MPI_PROC_NULL, 5, MPI_COMM_WORLD);
  } else {
    MPI_Recv(data, 64, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Recv(data, 64, MPI_INT, 0, 2, MPI_COMM_WORLD, &status);
    CHECK(status.MPI_SOURCE == 0 && status.MPI_TAG == 2);
    MPI_Probe(MPI_ANY_SOURCE, 3, MPI_COMM_WORLD, &status);
    MPI_Message message;
    MPI_Mprobe(0, MPI_ANY_TAG, MPI_COMM_WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(data, 3, MPI_INT, &message, MPI_STATUS_IGNORE);
    MPI_Irecv(data, 64, MPI_INT, MPI_ANY_SOURCE, 4, MPI_COMM_WORLD, &request);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Recv(data, 5, MPI_INT, MPI_PROC_NULL, 5, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  MPI_Sendrecv(data, 6, MPI_INT, 1 - rank, 6, data + 8, 8, MPI_INT, 1 - rank, 6, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

/* Small sends complete at once, and then share one request handle. */
static void completion_order(void) {
  MPI_Request requests[3] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL};
  if (rank == 0) {
    MPI_Isend(data, 1, MPI_INT, 1, 7, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(data, 1, MPI_INT, 1, 8, MPI_COMM_WORLD, &requests[1]);
    MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Isend(data, 1, MPI_INT, 1, 9, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
  } else {
    int index, count, indices[3];
    MPI_Irecv(data, 1, MPI_INT, 0, 9, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(data + 1, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, &requests[2]);
    MPI_Waitany(3, requests, &index, MPI_STATUS_IGNORE);
    CHECK(index == 2);
    MPI_Recv(data + 2, 1, MPI_INT, 0, 8, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Waitsome(3, requests, &count, indices, MPI_STATUSES_IGNORE);
    CHECK(count == 1 && indices[0] == 0);
  }
}

static void persistent_and_cancelled(void) {
  MPI_Request request;
  if (rank == 0) MPI_Ssend_init(data, 10, MPI_INT, 1, 10, MPI_COMM_WORLD, &request);
  else MPI_Recv_init(data, 64, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
  MPI_Start(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Startall(1, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Request_free(&request);

  MPI_Irecv(data, 1, MPI_INT, 1 - rank, 11, MPI_COMM_WORLD, &request);
  MPI_Cancel(&request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* The program handles these errors itself, so the tracer must not turn them into aborts. */
static void errors(void) {
  MPI_Comm comm;
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
  if (rank == 0) {
    CHECK(MPI_Send(data, 1, MPI_INT, 99, 12, comm) != MPI_SUCCESS);
    CHECK(MPI_Send(data, 1, MPI_DATATYPE_NULL, 1, 12, comm) != MPI_SUCCESS);
  }
  MPI_Comm_free(&comm);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  modes();
  completion_order();
  persistent_and_cancelled();
  errors();
  MPI_Finalize();
  return 0;
}
