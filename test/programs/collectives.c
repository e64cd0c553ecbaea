/* Collectives, communicators, one-sided calls and MPI-IO, on four ranks. Arguments that MPI ignores are left invalid. */
#include <mpi.h>

#include "check.h"

static int rank, in[64], out[64];

static void on_world(void) {
  const int counts[] = {1, 2, 3, 4}, places[] = {0, 1, 3, 6}, ones[] = {1, 1, 1, 1}, offsets[] = {0, 4, 8, 12};
  const MPI_Datatype types[] = {MPI_INT, MPI_INT, MPI_INT, MPI_INT};
  MPI_Request request;
  int sum = rank;
  MPI_Bcast(in, 5, MPI_INT, 2, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  CHECK(sum == 6);
  if (rank == 1) MPI_Gatherv(MPI_IN_PLACE, -1, MPI_DATATYPE_NULL, out, counts, places, MPI_INT, 1, MPI_COMM_WORLD);
  else MPI_Gatherv(in, counts[rank], MPI_INT, NULL, (int *)8, NULL, MPI_DATATYPE_NULL, 1, MPI_COMM_WORLD);
  MPI_Scatter(in, 2, rank == 0 ? MPI_INT : MPI_DATATYPE_NULL, out, 2, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, out, 3, MPI_INT, MPI_COMM_WORLD);
  MPI_Alltoallw(in, ones, offsets, types, out, ones, offsets, types, MPI_COMM_WORLD);
  MPI_Reduce_scatter(in, out, counts, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Ireduce(in, out, 7, MPI_INT, MPI_SUM, 3, MPI_COMM_WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void on_new_communicators(void) {
  MPI_Comm half, inter, grid, copy, pair;
  MPI_Group world, group;
  MPI_Request request;
  MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &half);
  MPI_Comm_set_name(half, "half");
  MPI_Barrier(half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, rank % 2 ? 2 : 3, 0, &inter);
  MPI_Bcast(in, 1, MPI_INT, rank % 2 ? 0 : rank == 2 ? MPI_ROOT : MPI_PROC_NULL, inter);
  MPI_Comm_free(&inter);
  MPI_Comm_free(&half);

  MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){4}, (int[]){1}, 0, &grid);
  MPI_Comm_idup(grid, &copy, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Neighbor_alltoall(in, 3, MPI_INT, out, 3, MPI_INT, copy);
  MPI_Comm_free(&copy);
  MPI_Comm_free(&grid);

  MPI_Comm_group(MPI_COMM_WORLD, &world);
  MPI_Group_incl(world, 2, (int[]){3, 0}, &group);
  if (rank == 0 || rank == 3) {
    MPI_Comm_create_group(MPI_COMM_WORLD, group, 0, &pair);
    MPI_Barrier(pair);
    MPI_Comm_free(&pair);
  }
  MPI_Group_free(&group);
  MPI_Group_free(&world);
}

static void windows_and_files(void) {
  MPI_Win window;
  MPI_File file;
  int *shared;
  MPI_Win_allocate(64, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &shared, &window);
  MPI_Win_fence(0, window);
  MPI_Put(&rank, 1, MPI_INT, (rank + 1) % 4, 0, 1, MPI_INT, window);
  MPI_Win_fence(0, window);
  CHECK(shared[0] == (rank + 3) % 4);
  MPI_Win_free(&window);

  MPI_File_open(MPI_COMM_WORLD, "shared.dat", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  MPI_File_write_at_all(file, rank * 40, in, 10, MPI_INT, MPI_STATUS_IGNORE);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_File_read_at(file, rank * 40, out, 2, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  on_world();
  on_new_communicators();
  windows_and_files();
  MPI_Finalize();
  return 0;
}
