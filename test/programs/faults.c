/* MPI programs with a known fault, each with a healthy twin: faults NAME [healthy]. For four ranks.
   Every rank prints "ready" before it can hang. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MEGABYTE (1 << 20)

static int rank, size, is_healthy;
static char outgoing[MEGABYTE], incoming[MEGABYTE];

static void ready(void) {
  puts("ready");
  fflush(stdout);
}

static void sum(MPI_Comm comm) {
  int one = 1, total;
  MPI_Allreduce(&one, &total, 1, MPI_INT, MPI_SUM, comm);
}

static void shift(int bytes) {
  MPI_Sendrecv(outgoing, bytes, MPI_CHAR, (rank + 1) % size, 0, incoming, bytes, MPI_CHAR, (rank + size - 1) % size, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void exchange(int bytes) {
  ready();
  if (rank < 2) {
    int receives_first = is_healthy && rank == 1;
    if (receives_first) MPI_Recv(incoming, bytes, MPI_CHAR, 0, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Send(outgoing, bytes, MPI_CHAR, 1 - rank, 7, MPI_COMM_WORLD);
    if (!receives_first) MPI_Recv(incoming, bytes, MPI_CHAR, 1 - rank, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  MPI_Barrier(MPI_COMM_WORLD);
}

static void large_sends(void) { exchange(MEGABYTE); }
static void small_sends(void) { exchange(1024); }

static void wrong_tag(void) {
  MPI_Comm half;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &half);
  ready();
  if (rank >= 2) MPI_Recv(incoming, 8, MPI_CHAR, MPI_ANY_SOURCE, 5, half, MPI_STATUS_IGNORE);
  else MPI_Send(outgoing, 8, MPI_CHAR, 0, rank == 1 && !is_healthy ? 6 : 5, half);
}

static void mismatch(void) {
  ready();
  if (rank == 2 && !is_healthy) MPI_Barrier(MPI_COMM_WORLD);
  else sum(MPI_COMM_WORLD);
}

/* The pause lets the others get into their call. */
static void crash(void) {
  if (rank == 2 && !is_healthy) {
    usleep(400000);
    raise(SIGSEGV);
  }
  sum(MPI_COMM_WORLD);
}

/* MPI ends the job inside a call that looks like half of a cycle. */
static void fatal_error(void) {
  if (rank == 1) {
    usleep(400000);
    MPI_Recv(incoming, is_healthy ? 8 : -1, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  if (rank == 0 && is_healthy) MPI_Send(outgoing, 8, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
  MPI_Barrier(MPI_COMM_WORLD);
}

static void spin(void) {
  ready();
  for (volatile int is_stuck = rank == 3 && !is_healthy; is_stuck;) {
  }
  sum(MPI_COMM_WORLD);
}

/* The delay reaches the collective through the slow rank's neighbour too. */
static void straggler(void) {
  for (int step = 0; step < 8; step++) {
    usleep(rank == 2 && !is_healthy ? 150000 : 10000);
    shift(1024);
    sum(MPI_COMM_WORLD);
  }
}

static void file_open(void) {
  MPI_File file;
  MPI_File_open(MPI_COMM_WORLD, "shared.dat", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  ready();
  if (rank != 1 || is_healthy) MPI_File_write_at_all(file, rank * 64, outgoing, 64, MPI_CHAR, MPI_STATUS_IGNORE);
  else MPI_Recv(incoming, 8, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

static void endless(void) {
  for (int step = 0;; step++) {
    if (step == 5) ready();
    shift(step % 2 ? 64 : MEGABYTE);
    MPI_Bcast(outgoing, 64, MPI_CHAR, step % size, MPI_COMM_WORLD);
    sum(MPI_COMM_WORLD);
  }
}

/* Correct, and as hard to match as can be: persistent, cancelled and freed requests, probes and two communicators. */
static void tour(void) {
  int next = (rank + 1) % size, previous = (rank + size - 1) % size, flag = 0;
  MPI_Request requests[3];
  MPI_Status status;
  MPI_Comm copy, half, across;
  MPI_Comm_dup(MPI_COMM_WORLD, &copy);
  MPI_Irecv(incoming + 900, 8, MPI_CHAR, MPI_ANY_SOURCE, 99, MPI_COMM_WORLD, &requests[2]);
  MPI_Recv_init(incoming, 64, MPI_CHAR, MPI_ANY_SOURCE, 1, copy, &requests[0]);
  MPI_Send_init(outgoing, 64, MPI_CHAR, next, 1, copy, &requests[1]);
  for (int step = 0; step < 3; step++) {
    MPI_Startall(2, requests);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  }
  for (int i = 0; i < 2; i++) MPI_Request_free(&requests[i]);
  MPI_Isend(outgoing, 16, MPI_CHAR, next, 2, MPI_COMM_WORLD, &requests[0]);
  MPI_Request_free(&requests[0]);
  MPI_Probe(MPI_ANY_SOURCE, 2, MPI_COMM_WORLD, &status);
  MPI_Recv(incoming, 16, MPI_CHAR, status.MPI_SOURCE, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Message message;
  MPI_Issend(outgoing, 24, MPI_CHAR, next, 3, MPI_COMM_WORLD, &requests[0]);
  MPI_Mprobe(previous, 3, MPI_COMM_WORLD, &message, &status);
  MPI_Mrecv(incoming, 24, MPI_CHAR, &message, &status);
  while (!flag) MPI_Test(&requests[0], &flag, MPI_STATUS_IGNORE);
  MPI_Sendrecv(outgoing, 8, MPI_CHAR, rank + 1 < size ? next : MPI_PROC_NULL, 4, incoming, 8, MPI_CHAR,
               rank > 0 ? previous : MPI_PROC_NULL, 4, MPI_COMM_WORLD, &status);
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - rank % 2, 5, &across);
  MPI_Sendrecv(outgoing, 8, MPI_CHAR, rank / 2, 6, incoming, 8, MPI_CHAR, rank / 2, 6, across, &status);
  MPI_Bcast(outgoing, 8, MPI_CHAR, rank % 2 ? 0 : rank == 0 ? MPI_ROOT : MPI_PROC_NULL, across);
  MPI_Ibarrier(copy, &requests[0]);
  sum(half);
  MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
  MPI_Cancel(&requests[2]);
  MPI_Wait(&requests[2], MPI_STATUS_IGNORE);
}

static const struct {
  const char *name;
  void (*run)(void);
} PROGRAMS[] = {{"large-sends", large_sends}, {"small-sends", small_sends}, {"wrong-tag", wrong_tag},
                {"mismatch", mismatch},       {"crash", crash},             {"fatal-error", fatal_error},
                {"spin", spin},               {"straggler", straggler},     {"file", file_open},
                {"endless", endless},         {"tour", tour}};

/* "all" runs every healthy twin that ends. */
int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  is_healthy = argc > 2;
  MPI_Barrier(MPI_COMM_WORLD);
  for (size_t i = 0; i < sizeof PROGRAMS / sizeof *PROGRAMS; i++) {
    if (!strcmp(argv[1], PROGRAMS[i].name) || (!strcmp(argv[1], "all") && PROGRAMS[i].run != endless)) PROGRAMS[i].run();
  }
  MPI_Finalize();
  return 0;
}
