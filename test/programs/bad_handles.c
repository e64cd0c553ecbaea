/* Passes freed and invented handles, which only MPICH can refuse safely, and prints how often the error handler ran. */
#include <mpi.h>
#include <stdio.h>

static int handled_count;

static void count_error(MPI_Comm *comm, int *code, ...) { handled_count++; }

#define TRY(call) (handled_count = 0, call, printf("%d", handled_count))

int main(int argc, char **argv) {
  MPI_Errhandler handler;
  MPI_Comm comm, made;
  int data[4];
  MPI_Init(&argc, &argv);
  MPI_Comm_create_errhandler(count_error, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
  MPI_Comm_dup(MPI_COMM_WORLD, &comm);
  MPI_Comm_free((MPI_Comm[]){comm});
  TRY(MPI_Barrier(comm));
  TRY(MPI_Send(data, 1, MPI_INT, 0, 0, comm));
  TRY(MPI_Comm_dup(comm, &made));
  TRY(MPI_Comm_disconnect((MPI_Comm[]){comm}));
  TRY(MPI_Bcast(data, 1, MPI_INT, 0, comm + 1));
  TRY(MPI_Send(data, 1, (MPI_Datatype)12345, 0, 0, MPI_COMM_WORLD));
  return MPI_Finalize();
}
