/* Usage: patterns MODE STEPS [MICROSECONDS]. Small programs with a known shape; rank 1 computes twice as long. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int rank, size, steps;
static double work_s, out[40000], in[4][40000];

static void compute(double factor) {
  for (double until = MPI_Wtime() + factor * work_s * (rank == 1 ? 2 : 1); MPI_Wtime() < until;) continue;
}

static void sum(void) { MPI_Allreduce(out, in[0], 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); }

static void halo(int count, int tag, int left, int right, MPI_Comm comm) {
  MPI_Request requests[4];
  MPI_Irecv(in[0], 40000, MPI_DOUBLE, left, tag, comm, &requests[0]);
  MPI_Irecv(in[1], 40000, MPI_DOUBLE, right, tag, comm, &requests[1]);
  MPI_Isend(out, count, MPI_DOUBLE, right, tag, comm, &requests[2]);
  MPI_Isend(out, count, MPI_DOUBLE, left, tag, comm, &requests[3]);
  MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

/* Sizes and tags change with the step, an inner solver takes 2 to 4 rounds, and step 7 is slow on the last rank. */
static void ring(void) {
  for (int step = 0; step < steps; step++) {
    compute(step == 7 && rank == size - 1 ? 20 : 1);
    halo(100 + step % 7 + rank, step, (rank + size - 1) % size, (rank + 1) % size, MPI_COMM_WORLD);
    for (int round = 0; round < 2 + step % 3; round++) sum();
  }
}

static void checkpoints(void) {
  for (int step = 0; step < steps; step++) {
    halo(100, 0, (rank + size - 1) % size, (rank + 1) % size, MPI_COMM_WORLD);
    compute(1);
    sum();
    if (step % 5 < 4) continue;
    MPI_Gather(out, 1000, MPI_DOUBLE, in[0], 1000, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    FILE *file = rank == 0 ? fopen("top secret.dat", "w") : NULL;
    if (file) fwrite(in[0], 8000, size, file), fclose(file);
  }
}

static void even_odd(void) {
  for (int step = 0; step < steps; step++) {
    compute(1);
    if (rank % 2 == 0) MPI_Ssend(out, 10, MPI_DOUBLE, (rank + 1) % size, 0, MPI_COMM_WORLD);
    MPI_Recv(in[0], 10, MPI_DOUBLE, (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank % 2 == 1) MPI_Ssend(out, 10, MPI_DOUBLE, (rank + 1) % size, 0, MPI_COMM_WORLD);
  }
}

/* It wraps round in one dimension only. */
static void grid(void) {
  int dims[2] = {0, 0}, periods[2] = {1, 0}, from, to;
  MPI_Comm comm;
  MPI_Dims_create(size, 2, dims);
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periods, 0, &comm);
  for (int step = 0; step < steps; step++) {
    compute(1);
    for (int side = 0; side < 4; side++) {
      MPI_Cart_shift(comm, side / 2, side % 2 ? -1 : 1, &from, &to);
      MPI_Sendrecv(out, 20000, MPI_DOUBLE, to, 1, in[0], 20000, MPI_DOUBLE, from, 1, comm, MPI_STATUS_IGNORE);
    }
  }
  MPI_Comm_free(&comm);
}

static void workers(void) {
  MPI_Status status;
  for (int task = 0; rank == 0 && task < steps + size - 1; task++) {
    MPI_Recv(in[0], 50, MPI_DOUBLE, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    MPI_Send(out, 5, MPI_DOUBLE, status.MPI_SOURCE, task < steps, MPI_COMM_WORLD);
  }
  for (status.MPI_TAG = rank > 0; status.MPI_TAG; compute(1)) {
    MPI_Send(out, 50, MPI_DOUBLE, 0, 2, MPI_COMM_WORLD);
    MPI_Recv(in[0], 5, MPI_DOUBLE, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  }
}

static void deadlock(void) {
  sum();
  puts("ready"), fflush(stdout);
  if (rank < 2) MPI_Send(out, 40000, MPI_DOUBLE, 1 - rank, 7, MPI_COMM_WORLD);
  sum();
}

static void no_loop(void) {
  MPI_Bcast(out, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  sum();
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Reduce(out, in[0], 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*run)(void);
  } MODES[] = {{"ring", ring},       {"checkpoints", checkpoints}, {"even-odd", even_odd}, {"grid", grid},
               {"workers", workers}, {"deadlock", deadlock},       {"no-loop", no_loop}};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  steps = atoi(argv[2]), work_s = argc > 3 ? atof(argv[3]) * 1e-6 : 0;
  MPI_Bcast(out, 3, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  for (size_t i = 0; i < sizeof MODES / sizeof *MODES; i++)
    if (strcmp(argv[1], MODES[i].name) == 0) MODES[i].run();
  return MPI_Finalize();
}
