/* Built twice with another NAME; the loader puts the second where the first was. */
#include <mpi.h>

static volatile int sink;

__attribute__((noipa)) static void NAME(void) {
  int sum = 0;
  MPI_Scan(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  sink++;
}

void run(void) { NAME(); sink++; }
