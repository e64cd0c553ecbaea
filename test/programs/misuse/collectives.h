CASE(bcast_root_too_large, "mpi-error * root is 3") { MPI_Bcast(a, 1, MPI_INT, OR(0, 3), WORLD); }
CASE(bcast_root_negative, "mpi-error 1 root is -1") { MPI_Bcast(a, 1, MPI_INT, ODD(0, -1), WORLD); }
CASE(bcast_count_negative, "mpi-error * count is -2") { MPI_Bcast(a, OR(1, -2), MPI_INT, 0, WORLD); }
CASE(bcast_type_null, "mpi-error * MPI_DATATYPE_NULL") { MPI_Bcast(a, 1, OR(MPI_INT, MPI_DATATYPE_NULL), 0, WORLD); }
CASE(bcast_uncommitted, "mpi-error * never committed") { MPI_Bcast(a, 1, OR(committed(row_of(2, MPI_INT)), row_of(2, MPI_INT)), 0, WORLD); }
CASE(barrier_comm_null, "mpi-error 1 MPI_COMM_NULL") { MPI_Barrier(ODD(WORLD, MPI_COMM_NULL)); }
CASE(gather_recvbuf_null, "mpi-error 0 recvbuf is NULL") { MPI_Gather(a, 1, MPI_INT, rank || is_bad ? NULL : b, 1, MPI_INT, 0, WORLD); }
CASE(gather_sendcount_negative, "mpi-error 1 sendcount is -1") { MPI_Gather(a, ODD(1, -1), MPI_INT, b, rank ? -1 : 1, rank ? MPI_DATATYPE_NULL : MPI_INT, 0, WORLD); }
CASE(gatherv_counts_null, "mpi-error 0 recvcounts is NULL") { MPI_Gatherv(a, 2, MPI_INT, b, rank || is_bad ? NULL : COUNTS, PLACES, MPI_INT, 0, WORLD); }
CASE(scatter_sendtype_null, "mpi-error 0 sendtype is MPI_DATATYPE_NULL") { MPI_Scatter(a, 1, rank || is_bad ? MPI_DATATYPE_NULL : MPI_INT, b, 1, MPI_INT, 0, WORLD); }
CASE(reduce_op_null, "mpi-error * MPI_OP_NULL") { MPI_Reduce(a, rank ? NULL : b, 1, MPI_INT, OR(MPI_SUM, MPI_OP_NULL), 0, WORLD); }
CASE(reduce_replace, "mpi-error * MPI_REPLACE") { MPI_Reduce(a, b, 1, MPI_INT, OR(MPI_MAX, MPI_REPLACE), 0, WORLD); }
CASE(reduce_in_place_off_root, "mpi-error 1 MPI_IN_PLACE") { MPI_Reduce(rank == 0 || ODD(0, 1) ? MPI_IN_PLACE : a, b, 1, MPI_INT, MPI_SUM, 0, WORLD); }
CASE(reduce_same_buffers, "mpi-error 0 same buffer") { MPI_Reduce(a, rank || is_bad ? a : b, 4, MPI_INT, MPI_SUM, 0, WORLD); }
CASE(allreduce_xor_of_doubles, "mpi-error * not defined for MPI_DOUBLE") { MPI_Allreduce(x, y, 1, MPI_DOUBLE, OR(MPI_SUM, MPI_BXOR), WORLD); }
CASE(allreduce_maxloc_of_ints, "mpi-error * not defined for MPI_INT") { MPI_Allreduce(a, b, 2, OR(MPI_2INT, MPI_INT), MPI_MAXLOC, WORLD); }
CASE(allreduce_sendbuf_null, "mpi-error 1 is NULL") { MPI_Allreduce(ODD(a, NULL), b, 2, MPI_INT, MPI_SUM, WORLD); }
CASE(allreduce_sum_of_struct, "mpi-error * derived datatype") { MPI_Allreduce(x, y, 1, OR(MPI_INT, struct_of(1, MPI_INT, 1, MPI_DOUBLE)), MPI_SUM, WORLD); }

CASE(bcast_shorter, "argument-mismatch 1 rank 1 expects 2 × MPI_INT") { MPI_Bcast(a, ODD(4, 2), MPI_INT, 0, WORLD); }
CASE(bcast_longer, "argument-mismatch 1 rank 1 expects 6 × MPI_INT") { MPI_Bcast(a, ODD(4, 6), MPI_INT, 0, WORLD); }
CASE(bcast_odd_root, "argument-mismatch 1 rank 1 sends 4 × MPI_FLOAT") { MPI_Bcast(a, 4, ODD(MPI_INT, MPI_FLOAT), 1, WORLD); }
CASE(bcast_derived, "argument-mismatch 1 MPI_FLOAT") { MPI_Bcast(a, rank ? 1 : 4, rank ? committed(row_of(4, ODD(MPI_INT, MPI_FLOAT))) : MPI_INT, 0, WORLD); }
CASE(scatter_handled, "warning argument-mismatch 1 count") { MPI_Scatter(a, 4, MPI_INT, b, ODD(4, 2), MPI_INT, 0, forgiving()); }
CASE(reduce_ops, "argument-mismatch 1 rank 1 uses MPI_MAX") { MPI_Reduce(a, b, 1, MPI_INT, ODD(MPI_SUM, MPI_MAX), 0, WORLD); }
CASE(reduce_counts, "argument-mismatch 1 count") { MPI_Reduce(a, b, ODD(2, 1), MPI_INT, MPI_SUM, 0, WORLD); }
CASE(allreduce_ops, "argument-mismatch 1 MPI_PROD") { MPI_Allreduce(MPI_IN_PLACE, y, 1, MPI_DOUBLE, ODD(MPI_SUM, MPI_PROD), WORLD); }
CASE(allreduce_types, "argument-mismatch 1 MPI_FLOAT") { MPI_Allreduce(a, b, 1, ODD(MPI_INT, MPI_FLOAT), MPI_SUM, WORLD); }
CASE(allreduce_counts, "argument-mismatch 1 3 × MPI_INT") { MPI_Allreduce(a, b, ODD(2, 3), MPI_INT, MPI_SUM, WORLD); }
CASE(scan_ops, "argument-mismatch 1 MPI_MIN") { MPI_Scan(a, b, 1, MPI_INT, ODD(MPI_SUM, MPI_MIN), WORLD); }
CASE(exscan_types, "argument-mismatch 1 MPI_UNSIGNED") { MPI_Exscan(a, b, 1, ODD(MPI_INT, MPI_UNSIGNED), MPI_SUM, WORLD); }
CASE(gather_types, "argument-mismatch 1 rank 1 sends 1 × MPI_FLOAT") { MPI_Gather(rank ? a : MPI_IN_PLACE, 1, ODD(MPI_INT, MPI_FLOAT), b, 1, MPI_INT, 0, WORLD); }
CASE(gather_total_as_count, "argument-mismatch 0 rank 0 expects 6 × MPI_INT") { MPI_Gather(a, 2, MPI_INT, b, OR(2, 6), MPI_INT, 0, WORLD); }
CASE(scatter_counts, "argument-mismatch 1 rank 1 expects 3 × MPI_INT") { MPI_Scatter(a, 2, MPI_INT, b, ODD(2, 3), MPI_INT, 0, WORLD); }
CASE(allgather_types, "argument-mismatch 1 MPI_FLOAT") { MPI_Allgather(a, 1, ODD(MPI_INT, MPI_FLOAT), b, 1, MPI_INT, WORLD); }
CASE(alltoall_counts, "argument-mismatch 1 count") { MPI_Alltoall(a, ODD(2, 1), MPI_INT, b, 2, MPI_INT, WORLD); }
CASE(gatherv_counts, "argument-mismatch * 3 × MPI_INT from rank 1") { MPI_Gatherv(a, rank == 1 ? OR(3, 2) : 2, MPI_INT, b, UNEVEN, PLACES, MPI_INT, 0, WORLD); }
CASE(scatterv_counts, "argument-mismatch 1 3 × MPI_INT to rank 1") { MPI_Scatterv(a, UNEVEN, PLACES, MPI_INT, b, rank == 1 ? OR(3, 4) : 2, MPI_INT, 0, WORLD); }
CASE(allgatherv_counts, "argument-mismatch * count") { MPI_Allgatherv(a, 2, MPI_INT, b, ODD(COUNTS, UNEVEN), PLACES, MPI_INT, WORLD); }
CASE(alltoallv_types, "argument-mismatch * MPI_FLOAT") {
  MPI_Alltoallv(a, UNEVEN, PLACES, MPI_INT, b, (int[]){UNEVEN[rank], UNEVEN[rank], UNEVEN[rank]}, PLACES, ODD(MPI_INT, MPI_FLOAT), WORLD);
}
CASE(reduce_scatter_ops, "argument-mismatch 1 MPI_MAX") { MPI_Reduce_scatter(a, b, UNEVEN, MPI_INT, ODD(MPI_SUM, MPI_MAX), WORLD); }
CASE(reversed_gatherv, "argument-mismatch * count") {
  MPI_Comm reversed;
  MPI_Comm_split(WORLD, 0, -rank, &reversed);
  MPI_Gatherv(a, OR(3 - rank, 1), MPI_INT, b, (int[]){1, 2, 3}, PLACES, MPI_INT, 0, reversed);
}
CASE(iallreduce_ops, "argument-mismatch 1 MPI_MAX") {
  MPI_Request request;
  MPI_Iallreduce(a, b, 1, MPI_INT, ODD(MPI_SUM, MPI_MAX), WORLD, &request), MPI_Wait(&request, IGNORE);
}
CASE(ibcast_not_awaited, "warning request-leak * MPI_Ibcast") {
  MPI_Request request;
  MPI_Ibcast(a, 1, MPI_INT, 0, WORLD, &request);
  if (!is_bad) MPI_Wait(&request, IGNORE);
}

CASE(roots_differ, "collective-mismatch * root") { MPI_Reduce(a, b, 1, MPI_INT, MPI_SUM, ODD(0, 2), WORLD); }
CASE(collective_skipped, "collective-mismatch * MPI_Allreduce") { if (ODD(1, 0)) MPI_Allreduce(a, b, 1, MPI_INT, MPI_SUM, WORLD); }
CASE(disconnect_skipped, "deadlock|collective-mismatch * MPI_Comm_disconnect") { MPI_Comm comm = copy_of_world(); if (ODD(1, 0)) MPI_Comm_disconnect(&comm); }
