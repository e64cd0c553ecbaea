/* A run that outgrows a small file: long_run SEED STEPS ENDING. All ranks draw the same random steps, and every
   message of a channel has a size of its own, so that a wrong pair shows. Rank 0 makes more calls than the others, and
   so loses another stretch. ENDING is `finish`, `deadlock`, `mismatch` or `tags`, which uses a new tag in each step. */
#include <mpi.h>
#include <rankline.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int rank, size, left, right, has_step_tags;
static char out[4096], in[4][4096];
static MPI_Comm half;

static void exchange(int step, int kind, int bytes) {
  MPI_Request requests[4];
  int tag = has_step_tags ? 10 + step : kind % 2;
  if (kind == 0) {
    MPI_Sendrecv(out, bytes, MPI_CHAR, right, tag, in[0], 4096, MPI_CHAR, left, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return;
  }
  MPI_Irecv(in[0], 4096, MPI_CHAR, kind == 1 ? MPI_ANY_SOURCE : left, tag, MPI_COMM_WORLD, &requests[0]);
  MPI_Irecv(in[1], 4096, MPI_CHAR, left, tag, MPI_COMM_WORLD, &requests[1]);
  MPI_Isend(out, bytes, MPI_CHAR, right, tag, MPI_COMM_WORLD, &requests[2]);
  MPI_Isend(out, bytes + 1, MPI_CHAR, right, tag, MPI_COMM_WORLD, &requests[3]);
  if (kind == 2) MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
  else for (int i = 4; i-- > 0;) MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
}

static void take_step(int step) {
  int kind = rand() % 8, value = 0, root = rand() % size;
  MPI_Request request;
  if (kind < 4) exchange(step, kind, step % 1000);
  if (kind == 4) MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, step % 2 ? half : MPI_COMM_WORLD);
  if (kind == 5) MPI_Bcast(&value, 1, MPI_INT, root, MPI_COMM_WORLD);
  if (kind == 6) MPI_Ibarrier(MPI_COMM_WORLD, &request);
  if (kind == 7) MPI_Irecv(in[0], 1, MPI_CHAR, left, 5, MPI_COMM_WORLD, &request), MPI_Cancel(&request);
  rankline_event(7, (uint64_t)step);
  if (kind >= 6) MPI_Wait(&request, MPI_STATUS_IGNORE);
  for (int i = 0; rank == 0 && i < 3; i++) MPI_Send(out, 1, MPI_CHAR, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
  int steps = atoi(argv[2]);
  MPI_Request early, midway;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  left = (rank + size - 1) % size, right = (rank + 1) % size;
  has_step_tags = strcmp(argv[3], "tags") == 0;
  srand((unsigned)atoi(argv[1]));
  MPI_Comm_split(MPI_COMM_WORLD, rank / 2, 0, &half);
  MPI_Irecv(in[2], 1, MPI_CHAR, left, 8, MPI_COMM_WORLD, &early);
  rankline_begin("first half");
  for (int step = 0; step < steps; step++) {
    if (step == steps / 2) {
      rankline_end("first half");
      rankline_begin("second half");
      rankline_name_event(7, "step");
      MPI_Comm_dup(half, &half);
      MPI_Send(out, 1, MPI_CHAR, right, 8, MPI_COMM_WORLD);
      MPI_Wait(&early, MPI_STATUS_IGNORE);
      MPI_Irecv(in[3], 1, MPI_CHAR, left, 9, MPI_COMM_WORLD, &midway);
    }
    rankline_begin("step");
    take_step(step);
    rankline_end("step");
  }
  MPI_Barrier(MPI_COMM_WORLD);
  puts("ready");
  fflush(stdout);
  if (strcmp(argv[3], "mismatch") == 0 && rank == 0) MPI_Barrier(half);
  if (strcmp(argv[3], "mismatch") == 0 && rank == 1) MPI_Comm_split(half, 0, 0, &half);
  if (strcmp(argv[3], "deadlock") != 0) MPI_Send(out, 1, MPI_CHAR, right, 9, MPI_COMM_WORLD);
  MPI_Wait(&midway, MPI_STATUS_IGNORE);
  rankline_end("second half");
  return MPI_Finalize();
}
