/* Two ranks exchange a message, and then end in the way that the argument names. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void hang(int rank) {
  MPI_Request requests[2];
  int data[2];
  if (rank == 1) {
    MPI_Irecv(&data[0], 1, MPI_INT, 0, 41, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(&data[1], 1, MPI_INT, MPI_ANY_SOURCE, 42, MPI_COMM_WORLD, &requests[1]);
  }
  puts("ready");
  fflush(stdout);
  if (rank == 0) MPI_Ssend(data, 2, MPI_INT, 1, 43, MPI_COMM_WORLD);
  else MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

int main(int argc, char **argv) {
  int rank, data = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Sendrecv_replace(&data, 1, MPI_INT, 1 - rank, 0, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (strcmp(argv[1], "hang") == 0) hang(rank);
  if (strcmp(argv[1], "status") == 0) return MPI_Finalize() + 7;
  /* Long enough for the other rank to leave the exchange before the launcher kills it. */
  sleep(1);
  if (strcmp(argv[1], "segfault") == 0 && rank == 1) raise(SIGSEGV);
  if (strcmp(argv[1], "abort") == 0 && rank == 1) MPI_Abort(MPI_COMM_WORLD, 5);
  if (strcmp(argv[1], "return") != 0) pause();
  return 0;
}
