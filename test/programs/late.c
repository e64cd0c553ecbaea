/* Rank 0 sleeps, and the others wait for it in the way that each argument names, one after another. Three ranks.
 * Each is a region of that name, by which a test finds its range. */
#include <mpi.h>
#include <rankline.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define DELAY_US 400000

static char large[8 << 20];
static int rank, value;

static void delay(int us) {
  if (rank == 0) usleep(us);
}

static void pass_on(void) {
  if (rank == 1) MPI_Send(&value, 1, MPI_INT, 2, 0, WORLD);
  if (rank == 2) MPI_Recv(&value, 1, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
}

static void chain(const char *mode) {
  for (int i = 0; i < 4; i++) {
    MPI_Request request;
    int done = 0;
    delay(DELAY_US / 4);
    if (rank == 0) MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
    if (rank != 1) continue;
    if (!strcmp(mode, "probe")) MPI_Probe(0, 0, WORLD, MPI_STATUS_IGNORE);
    while (!strcmp(mode, "iprobe") && !done) MPI_Iprobe(0, 0, WORLD, &done, MPI_STATUS_IGNORE);
    MPI_Irecv(&value, 1, MPI_INT, 0, 0, WORLD, &request);
    while (!strcmp(mode, "poll") && !done) MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  pass_on();
}

static void epoch(MPI_Win window) {
  MPI_Group world, other;
  int peer = 1 - rank;
  MPI_Comm_group(WORLD, &world);
  if (rank < 2) MPI_Group_incl(world, 1, &peer, &other);
  if (rank == 0) {
    MPI_Win_start(other, 0, window);
    delay(DELAY_US);
    MPI_Put(&rank, 1, MPI_INT, 1, 0, 1, MPI_INT, window);
    MPI_Win_complete(window);
  } else if (rank == 1) {
    MPI_Win_post(other, 0, window);
    MPI_Win_wait(window);
  }
  pass_on();
}

int main(int argc, char **argv) {
  int counts[] = {1, 1, 1}, places[] = {0, 1, 2}, all[3] = {0}, *exposed;
  MPI_Win window;
  MPI_File file;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &exposed, &window);
  for (int i = 1; i < argc; i++) {
    const char *mode = argv[i];
    MPI_Barrier(WORLD);
    rankline_begin(mode);
    if (!strcmp(mode, "receiver")) {
      delay(DELAY_US);
      if (rank == 0) MPI_Recv(large, sizeof large, MPI_CHAR, 1, 0, WORLD, MPI_STATUS_IGNORE);
      if (rank == 1) MPI_Send(large, sizeof large, MPI_CHAR, 0, 0, WORLD);
      pass_on();
    } else if (!strcmp(mode, "scatterv")) {
      delay(DELAY_US);
      MPI_Scatterv(all, counts, places, MPI_INT, &value, 1, MPI_INT, 0, WORLD);
    } else if (!strcmp(mode, "fence")) {
      delay(DELAY_US);
      MPI_Win_fence(0, window);
      MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
    } else if (!strcmp(mode, "file")) {
      delay(DELAY_US);
      MPI_File_open(WORLD, "late.out", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
      MPI_File_close(&file);
    } else if (!strcmp(mode, "epoch")) {
      epoch(window);
    } else {
      chain(mode);
    }
    rankline_end(mode);
  }
  MPI_Win_free(&window);
  rankline_begin("finalize");
  delay(DELAY_US);
  rankline_end("finalize");
  return MPI_Finalize();
}
