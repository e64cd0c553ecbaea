/* Communicators, groups, datatypes and windows. */
CASE(freed_communicator, "mpi-error * communicator has been freed") { MPI_Comm comm = copy_of_world(), copy = comm; if (is_bad) MPI_Comm_free(&comm); MPI_Barrier(copy); }
CASE(communicator_after_free, "mpi-error * MPI_COMM_NULL") { MPI_Comm comm = copy_of_world(); if (is_bad) MPI_Comm_free(&comm); MPI_Comm_size(comm, b); }
CASE(free_world, "mpi-error * cannot be freed") { MPI_Comm comm = OR(copy_of_world(), WORLD); MPI_Comm_free(&comm); }
CASE(split_color, "mpi-error 1 color is -3") { MPI_Comm comm; MPI_Comm_split(WORLD, ODD(rank ? 1 : MPI_UNDEFINED, -3), 0, &comm); }
CASE(left_out_of_split, "mpi-error 0 MPI_COMM_NULL") { MPI_Comm comm; MPI_Comm_split(WORLD, rank ? 1 : MPI_UNDEFINED, 0, &comm); if (rank || is_bad) MPI_Barrier(comm); }
CASE(world_rank_in_part, "mpi-error 1 dest is 2") {
  MPI_Comm comm;
  MPI_Comm_split(WORLD, rank > 0, 0, &comm);
  if (rank == 1) MPI_Send(a, 1, MPI_INT, OR(1, 2), 0, comm);
  if (rank == 2) MPI_Recv(b, 1, MPI_INT, 0, 0, comm, IGNORE);
}
CASE(dup_result_null, "mpi-error * newcomm is NULL") { MPI_Comm comm; MPI_Comm_dup(WORLD, OR(&comm, NULL)); }
CASE(rank_result_null, "mpi-error * rank is NULL") { MPI_Comm_rank(WORLD, OR(b, NULL)); }
CASE(grid_too_large, "mpi-error * grid of 4") { MPI_Comm comm; MPI_Cart_create(WORLD, 2, (int[]){OR(3, 2), OR(1, 2)}, (int[]){0, 1}, 0, &comm); }
CASE(shift_without_grid, "mpi-error * no Cartesian topology") { MPI_Comm grid; MPI_Cart_create(WORLD, 1, (int[]){3}, (int[]){1}, 0, &grid); MPI_Cart_shift(OR(grid, WORLD), 0, 1, b, b + 1); }
CASE(group_rank, "mpi-error * ranks holds 3") { MPI_Group all, some; MPI_Comm_group(WORLD, &all); MPI_Group_incl(all, 2, (int[]){0, OR(2, 3)}, &some); }
CASE(create_from_null_group, "mpi-error * MPI_GROUP_NULL") {
  MPI_Group all, again;
  MPI_Comm comm;
  MPI_Comm_group(WORLD, &all), MPI_Comm_group(WORLD, &again), MPI_Group_free(&again);
  MPI_Comm_create_group(WORLD, OR(all, again), 0, &comm);
}
CASE(init_twice, "mpi-error * called before") { if (is_bad) MPI_Init(NULL, NULL); }

CASE(freed_type, "mpi-error * datatype has been freed") {
  MPI_Datatype type = committed(row_of(2, MPI_INT)), copy = type;
  if (is_bad) MPI_Type_free(&type);
  MPI_Bcast(a, 1, copy, 0, WORLD);
}
CASE(type_freed_with_its_contents, "mpi-error * MPI_DATATYPE_NULL") {
  MPI_Datatype inner = committed(row_of(2, MPI_INT)), outer = row_of(2, inner), found;
  MPI_Type_get_contents(outer, 1, 0, 1, b, NULL, &found), MPI_Type_free(&found);
  MPI_Bcast(a, 1, OR(inner, found), 0, WORLD);
}
CASE(contiguous_count, "mpi-error * count is -1") { row_of(OR(0, -1), MPI_INT); }
CASE(contiguous_of_null, "mpi-error * oldtype is MPI_DATATYPE_NULL") { row_of(2, OR(MPI_INT, MPI_DATATYPE_NULL)); }
CASE(vector_blocklength, "mpi-error * blocklength is -1") { MPI_Datatype type; MPI_Type_vector(2, OR(1, -1), 2, MPI_INT, &type); }
CASE(struct_blocklength, "mpi-error * block length is -2") { struct_of(1, MPI_INT, OR(0, -2), MPI_INT); }
CASE(commit_null, "mpi-error * MPI_DATATYPE_NULL") { committed(OR(MPI_INT, MPI_DATATYPE_NULL)); }
CASE(free_predefined_type, "mpi-error * MPI_INT, which cannot be freed") { MPI_Datatype type = OR(row_of(1, MPI_INT), MPI_INT); MPI_Type_free(&type); }
CASE(type_leak, "") { MPI_Datatype type = row_of(2, MPI_INT); if (!is_bad) MPI_Type_free(&type); }

static MPI_Win window;
#define WINDOW(...) int *base; MPI_Win_allocate(64, 4, MPI_INFO_NULL, WORLD, &base, &window); __VA_ARGS__; MPI_Win_free(&window)
#define FENCED(...) WINDOW(MPI_Win_fence(0, window); if (rank == 1) __VA_ARGS__; MPI_Win_fence(0, window))

CASE(window_size, "mpi-error * size is -8") { int *base; MPI_Win_allocate(OR(8, -8), 4, MPI_INFO_NULL, WORLD, &base, &window), MPI_Win_free(&window); }
CASE(put_rank, "mpi-error 1 target_rank is 3") { FENCED(MPI_Put(a, 1, MPI_INT, OR(2, 3), 0, 1, MPI_INT, window)); }
CASE(get_count, "mpi-error 1 origin_count is -1") { FENCED(MPI_Get(b, OR(1, -1), MPI_INT, 0, 0, 1, MPI_INT, window)); }
CASE(put_window_null, "mpi-error 1 MPI_WIN_NULL") { FENCED(MPI_Put(a, 1, MPI_INT, 0, 0, 1, MPI_INT, OR(window, MPI_WIN_NULL))); }
CASE(accumulate_op_null, "mpi-error 1 MPI_OP_NULL") { FENCED(MPI_Accumulate(a, 1, MPI_INT, 0, 0, 1, MPI_INT, OR(MPI_REPLACE, MPI_OP_NULL), window)); }
CASE(put_outside_epoch, "mpi-error 1 epoch") { WINDOW(if (!is_bad) MPI_Win_lock_all(0, window); if (rank == 1) MPI_Put(a, 1, MPI_INT, 0, 0, 1, MPI_INT, window); if (!is_bad) MPI_Win_unlock_all(window)); }
CASE(unlock_without_lock, "mpi-error 1 never opened") { WINDOW(if (ODD(1, 0)) MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window); MPI_Win_unlock(0, window)); }
CASE(put_types, "mpi-error 1 the target MPI_FLOAT") { FENCED(MPI_Put(a, 1, MPI_INT, 0, 0, 1, OR(MPI_INT, MPI_FLOAT), window)); }
CASE(get_too_long, "mpi-error 1 do not fit") { FENCED(MPI_Get(b, OR(4, 2), MPI_INT, 0, 0, 4, MPI_INT, window)); }
CASE(put_beyond_window, "") { FENCED(MPI_Put(a, 1, MPI_INT, 0, OR(15, 16), 1, MPI_INT, window)); }
CASE(puts_race, "") { WINDOW(MPI_Win_fence(0, window); MPI_Put(a, 1, MPI_INT, 0, OR(rank, 0), 1, MPI_INT, window); MPI_Win_fence(0, window)); }
