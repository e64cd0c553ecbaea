/* Each rank says where it runs and which tools it was given, and meets the others once. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
  int rank;
  char host[64];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  gethostname(host, sizeof host);
  const char *preload = getenv("LD_PRELOAD"), *mark = getenv("MARK");
  printf("%d on %s tool=%d mark=%s words=%s\n", rank, host, preload && strstr(preload, "libm.so.6"), mark ? mark : "",
         argv[argc - 1] == argv[0] ? "" : argv[argc - 1]);
  fflush(stdout);
  if (argc > 1 && strcmp(argv[1], "reduce") == 0) MPI_Allreduce(MPI_IN_PLACE, &rank, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  else MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return 0;
}
