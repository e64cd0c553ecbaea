/* disk_filler KIB PIECES: makes many calls, and then rank 0 writes a file of that size in so many pieces. */
#include <mpi.h>

#include "check.h"

int main(int argc, char **argv) {
  int rank;
  size_t pieces = (size_t)atoi(argv[2]), bytes = ((size_t)atoi(argv[1]) << 10) / pieces;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i < 1000000; i++) MPI_Barrier(MPI_COMM_SELF);
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0) {
    char *piece = calloc(1, bytes);
    FILE *file = fopen("out", "w");
    for (size_t i = 0; i < pieces; i++) CHECK(fwrite(piece, 1, bytes, file) == bytes);
    CHECK(fclose(file) == 0);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  return MPI_Finalize();
}
