/* Prints the CPU nanoseconds per call of blocking sends and receives that MPI itself answers at once. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double cpu_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

int main(int argc, char **argv) {
  int calls = atoi(argv[1]), data[4] = {0};
  MPI_Init(&argc, &argv);
  double start_ns = cpu_ns();
  for (int i = 0; i < calls; i += 2) {
    MPI_Send(data, 4, MPI_INT, 0, i % 1000, MPI_COMM_WORLD);
    MPI_Recv(data, 4, MPI_INT, 0, i % 1000, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  printf("ns per call: %.1f\n", (cpu_ns() - start_ns) / calls);
  MPI_Finalize();
  return 0;
}
