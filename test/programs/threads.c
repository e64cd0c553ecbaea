/* Four threads on each of two ranks exchange messages at once; the main thread completes a request of each. */
#include <mpi.h>
#include <pthread.h>
#include <rankline.h>

#include "check.h"

enum { THREADS = 4, ROUNDS = 100, BATCH = 20 };
static int rank, late_data[THREADS];
static MPI_Comm comms[THREADS];
static MPI_Request late[THREADS];

static void *exchange(void *argument) {
  int thread = (int)(long)argument, in[BATCH];
  MPI_Request requests[2 * BATCH];
  rankline_begin("exchange");
  for (int round = 0; round < ROUNDS; round++) {
    for (int i = 0; i < BATCH; i++) {
      MPI_Irecv(&in[i], 1, MPI_INT, 1 - rank, i, comms[thread], &requests[i]);
      MPI_Isend(&thread, 1, MPI_INT, 1 - rank, i, comms[thread], &requests[BATCH + i]);
    }
    MPI_Waitall(2 * BATCH, requests, MPI_STATUSES_IGNORE);
    CHECK(in[BATCH - 1] == thread);
  }
  MPI_Irecv(&late_data[thread], 1, MPI_INT, 1 - rank, 99, comms[thread], &late[thread]);
  rankline_end("exchange");
  return NULL;
}

int main(int argc, char **argv) {
  int provided, reported;
  pthread_t threads[THREADS];
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  MPI_Query_thread(&reported);
  CHECK(provided == MPI_THREAD_MULTIPLE && reported == provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int i = 0; i < THREADS; i++) MPI_Comm_dup(MPI_COMM_WORLD, &comms[i]);
  for (long i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, exchange, (void *)i);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  for (int i = 0; i < THREADS; i++) MPI_Send(&i, 1, MPI_INT, 1 - rank, 99, comms[i]);
  MPI_Waitall(THREADS, late, MPI_STATUSES_IGNORE);
  MPI_Finalize();
  return 0;
}
