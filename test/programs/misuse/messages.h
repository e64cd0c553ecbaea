/* Rank 0 sends to rank 1, and SEND and RECEIVE give the arguments of each. */
#define SEND(...) if (rank == 0) MPI_Send(__VA_ARGS__)
#define RECEIVE(...) if (rank == 1) MPI_Recv(__VA_ARGS__, IGNORE)
#define GOOD_SEND SEND(a, 4, MPI_INT, 1, 0, WORLD)
#define GOOD_RECEIVE RECEIVE(b, 4, MPI_INT, 0, 0, WORLD)

CASE(send_dest_too_large, "mpi-error 0 dest is 3") { SEND(a, 4, MPI_INT, OR(1, 3), 0, WORLD); GOOD_RECEIVE; }
CASE(send_dest_negative, "mpi-error 0 dest is -7") { SEND(a, 4, MPI_INT, OR(1, -7), 0, WORLD); GOOD_RECEIVE; }
CASE(send_to_any_source, "mpi-error 0 dest is") { SEND(a, 4, MPI_INT, OR(1, MPI_ANY_SOURCE), 0, WORLD); GOOD_RECEIVE; }
CASE(send_tag_negative, "mpi-error 0 tag is -5") { SEND(a, 4, MPI_INT, 1, OR(0, -5), WORLD); GOOD_RECEIVE; }
CASE(send_any_tag, "mpi-error 0 tag is") { SEND(a, 4, MPI_INT, 1, OR(0, MPI_ANY_TAG), WORLD); GOOD_RECEIVE; }
CASE(send_count_negative, "mpi-error 0 count is -1") { SEND(a, OR(4, -1), MPI_INT, 1, 0, WORLD); GOOD_RECEIVE; }
CASE(send_buffer_null, "mpi-error 0 buffer is NULL") { SEND(OR(a, NULL), 4, MPI_INT, 1, 0, WORLD); GOOD_RECEIVE; }
CASE(send_type_null, "mpi-error 0 MPI_DATATYPE_NULL") { SEND(a, 4, OR(MPI_INT, MPI_DATATYPE_NULL), 1, 0, WORLD); GOOD_RECEIVE; }
CASE(send_type_zero, "mpi-error 0 datatype is NULL") { SEND(a, 4, OR(MPI_INT, (MPI_Datatype)0), 1, 0, WORLD); GOOD_RECEIVE; }
CASE(send_comm_null, "mpi-error 0 MPI_COMM_NULL") { SEND(a, 4, MPI_INT, 1, 0, OR(WORLD, MPI_COMM_NULL)); GOOD_RECEIVE; }
CASE(send_comm_zero, "mpi-error 0 communicator is NULL") { SEND(a, 4, MPI_INT, 1, 0, OR(WORLD, (MPI_Comm)0)); GOOD_RECEIVE; }
CASE(send_uncommitted, "mpi-error 0 never committed") { SEND(a, 1, OR(committed(row_of(4, MPI_INT)), row_of(4, MPI_INT)), 1, 0, WORLD); GOOD_RECEIVE; }
CASE(recv_source_too_large, "mpi-error 1 source is 9") { GOOD_SEND; RECEIVE(b, 4, MPI_INT, OR(0, 9), 0, WORLD); }
CASE(recv_tag_negative, "mpi-error 1 tag is -9") { GOOD_SEND; RECEIVE(b, 4, MPI_INT, 0, OR(MPI_ANY_TAG, -9), WORLD); }
CASE(recv_count_negative, "mpi-error 1 count is -4") { GOOD_SEND; RECEIVE(b, OR(4, -4), MPI_INT, 0, 0, WORLD); }
CASE(recv_buffer_null, "mpi-error 1 buffer is NULL") { GOOD_SEND; RECEIVE(OR(b, NULL), 4, MPI_INT, 0, 0, WORLD); }
CASE(recv_uncommitted, "mpi-error 1 never committed") { GOOD_SEND; RECEIVE(b, 1, OR(committed(row_of(4, MPI_INT)), row_of(4, MPI_INT)), 0, 0, WORLD); }
CASE(recv_too_short, "mpi-error 1 shorter than its message") { GOOD_SEND; RECEIVE(b, OR(9, 3), MPI_INT, 0, 0, WORLD); }
CASE(wildcard_too_short, "mpi-error 1 shorter than its message") { GOOD_SEND; RECEIVE(b, OR(4, 2), MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD); }
CASE(bsend_without_buffer, "mpi-error 0 no buffer is attached") {
  static char room[1 << 17];
  if (!is_bad) MPI_Buffer_attach(room, sizeof room);
  if (rank == 0) MPI_Bsend(calloc(1 << 16, 1), 1 << 16, MPI_CHAR, 1, 0, WORLD);
  RECEIVE(malloc(1 << 16), 1 << 16, MPI_CHAR, 0, 0, WORLD);
  if (!is_bad) MPI_Buffer_detach(y, b);
}
CASE(probe_source, "mpi-error 1 source is 3") { GOOD_SEND; if (rank == 1) MPI_Probe(OR(0, 3), 0, WORLD, IGNORE); GOOD_RECEIVE; }
CASE(sendrecv_dest, "mpi-error 2 dest is 3") { MPI_Sendrecv(a, 1, MPI_INT, OR((rank + 1) % 3, rank + 1), 0, b, 1, MPI_INT, (rank + 2) % 3, 0, WORLD, IGNORE); }
CASE(sendrecv_types, "argument-mismatch * MPI_FLOAT") { MPI_Sendrecv(a, 2, MPI_INT, (rank + 1) % 3, 0, b, 2, ODD(MPI_INT, MPI_FLOAT), (rank + 2) % 3, 0, WORLD, IGNORE); }

CASE(int_as_float, "argument-mismatch 1 4 × MPI_FLOAT") { GOOD_SEND; RECEIVE(b, 4, OR(MPI_INT, MPI_FLOAT), 0, 0, WORLD); }
CASE(int_as_double, "argument-mismatch 1 4 × MPI_DOUBLE") { GOOD_SEND; RECEIVE(y, 4, OR(MPI_INT, MPI_DOUBLE), 0, 0, WORLD); }
CASE(int_as_unsigned, "argument-mismatch 1 MPI_UNSIGNED") { GOOD_SEND; RECEIVE(b, 4, OR(MPI_INT, MPI_UNSIGNED), 0, 0, WORLD); }
CASE(int_as_char, "argument-mismatch 1 MPI_CHAR") { GOOD_SEND; RECEIVE(b, 16, OR(MPI_INT, MPI_CHAR), 0, 0, WORLD); }
CASE(int_as_bytes, "warning argument-mismatch 1 MPI_BYTE") { SEND(a, 4, OR(MPI_BYTE, MPI_INT), 1, 0, WORLD); RECEIVE(b, 16, MPI_BYTE, 0, 0, WORLD); }
CASE(int_as_int32, "warning argument-mismatch 1 MPI_INT32_T") { GOOD_SEND; RECEIVE(b, 16, OR(MPI_PACKED, MPI_INT32_T), 0, 0, WORLD); }
CASE(row_of_other_type, "argument-mismatch 1 MPI_FLOAT") { GOOD_SEND; RECEIVE(b, 2, committed(row_of(2, OR(MPI_2INT, MPI_FLOAT))), 0, 0, WORLD); }
CASE(struct_order, "argument-mismatch 1 {MPI_DOUBLE, 2 MPI_INT}") {
  SEND(x, 2, struct_of(2, MPI_INT, 1, MPI_DOUBLE), 1, 0, WORLD);
  RECEIVE(y, 3, OR(struct_of(1, row_of(2, MPI_INT), 1, MPI_DOUBLE), struct_of(1, MPI_DOUBLE, 2, MPI_INT)), 0, 0, WORLD);
}
CASE(struct_second_element, "argument-mismatch 1 MPI_FLOAT") { SEND(a, OR(3, 4), MPI_INT, 1, 0, WORLD); RECEIVE(y, 1, struct_of(3, MPI_INT, 1, MPI_FLOAT), 0, 0, WORLD); }
CASE(pair_type, "argument-mismatch 1 MPI_DOUBLE") {
  SEND(x, 2, MPI_DOUBLE_INT, 1, 0, WORLD);
  RECEIVE(y, 2, OR(struct_of(1, MPI_DOUBLE, 1, MPI_INT), struct_of(1, MPI_INT, 1, MPI_DOUBLE)), 0, 0, WORLD);
}
CASE(vector_too_long, "mpi-error 1 shorter than its message") {
  MPI_Datatype column;
  MPI_Type_vector(OR(4, 5), 1, 8, MPI_INT, &column);
  SEND(a, 1, committed(column), 1, 0, WORLD);
  GOOD_RECEIVE;
}
CASE(tags_swap_types, "argument-mismatch 1 MPI_FLOAT") {
  SEND(a, 1, MPI_INT, 1, 1, WORLD); SEND(a, 1, MPI_FLOAT, 1, 2, WORLD);
  RECEIVE(b, 1, MPI_INT, 0, OR(1, 2), WORLD); RECEIVE(b, 1, MPI_FLOAT, 0, OR(2, 1), WORLD);
}
CASE(packed_too_short, "mpi-error 1 shorter than its message") {
  int end = 0;
  MPI_Pack(a, 4, MPI_INT, x, sizeof x, &end, WORLD);
  SEND(x, end, MPI_PACKED, 1, 0, WORLD); RECEIVE(b, OR(4, 2), MPI_INT, 0, 0, WORLD);
}
CASE(many_lengths, "mpi-error 1 299 × MPI_CHAR") {
  for (int n = 1; n <= 300; n++) { SEND(a, n, MPI_CHAR, 1, 0, WORLD); RECEIVE(b, n - (is_bad && n == 300), MPI_CHAR, 0, 0, WORLD); }
}

static MPI_Request request, requests[2];
#define ISEND if (rank == 0) MPI_Isend(a, 4, MPI_INT, 1, 0, WORLD, &request)
#define WAIT_ON(who) if (rank == who) MPI_Wait(&request, IGNORE)

CASE(isend_request_null, "mpi-error 0 request is NULL") { if (rank == 0) MPI_Isend(a, 4, MPI_INT, 1, 0, WORLD, OR(&request, NULL)); WAIT_ON(0); GOOD_RECEIVE; }
CASE(irecv_too_short, "mpi-error 1 shorter than its message") { GOOD_SEND; if (rank == 1) MPI_Irecv(b, OR(4, 1), MPI_INT, 0, 0, WORLD, &request); WAIT_ON(1); }
CASE(irecv_type, "argument-mismatch 1 MPI_FLOAT") { ISEND; if (rank == 1) MPI_Irecv(b, 4, OR(MPI_INT, MPI_FLOAT), MPI_ANY_SOURCE, 0, WORLD, &request); WAIT_ON(0); WAIT_ON(1); }
CASE(wait_request_null, "mpi-error 0 request is NULL") { ISEND; if (rank == 0) MPI_Wait(OR(&request, NULL), IGNORE); GOOD_RECEIVE; }
CASE(test_flag_null, "mpi-error 0 flag is NULL") { ISEND; if (rank == 0) MPI_Test(&request, OR(b, NULL), IGNORE); WAIT_ON(0); GOOD_RECEIVE; }
CASE(waitall_count, "mpi-error 0 count is -1") { ISEND; if (rank == 0) MPI_Waitall(OR(1, -1), &request, MPI_STATUSES_IGNORE); GOOD_RECEIVE; }
CASE(free_null_request, "mpi-error 0 MPI_REQUEST_NULL") { ISEND; if (is_bad) WAIT_ON(0); if (rank == 0) MPI_Request_free(&request); GOOD_RECEIVE; }
CASE(isend_not_awaited, "warning request-leak 0 MPI_Isend") { ISEND; if (!is_bad) WAIT_ON(0); GOOD_RECEIVE; }
CASE(irecv_not_awaited, "warning request-leak 1 MPI_Irecv") { GOOD_SEND; if (rank == 1) MPI_Irecv(b, 4, MPI_INT, 0, 0, WORLD, &request); if (!is_bad) WAIT_ON(1); }
CASE(request_overwritten, "warning request-leak 0 1 request") { ISEND; if (!is_bad) WAIT_ON(0); ISEND; WAIT_ON(0); GOOD_RECEIVE; GOOD_RECEIVE; }
CASE(persistent_not_freed, "warning request-leak 0 MPI_Send_init") {
  if (rank == 0) MPI_Send_init(a, 4, MPI_INT, 1, 0, WORLD, &request), MPI_Start(&request), MPI_Wait(&request, IGNORE);
  if (rank == 0 && !is_bad) MPI_Request_free(&request);
  GOOD_RECEIVE;
}
CASE(persistent_types, "argument-mismatch 1 MPI_FLOAT") {
  if (rank == 2) return;
  for (int i = 0; i < 2; i++) {
    if (rank == 0) MPI_Send_init(a + i, 1, i ? MPI_INT : MPI_FLOAT, 1, i, WORLD, requests + i);
    else MPI_Recv_init(b + i, 1, i && !is_bad ? MPI_INT : MPI_FLOAT, 0, i, WORLD, requests + i);
  }
  MPI_Startall(2, requests), MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  MPI_Request_free(requests), MPI_Request_free(requests + 1);
}
CASE(start_nonpersistent, "mpi-error 1 not a persistent one") {
  if (rank == 1) OR(MPI_Recv_init, MPI_Irecv)(b, 4, MPI_INT, 0, 0, WORLD, &request), MPI_Start(&request);
  GOOD_SEND; WAIT_ON(1);
  if (rank == 1) MPI_Request_free(&request);
}

CASE(handled_rank, "warning mpi-error 0 MPI_ERR_RANK: dest is 5") { MPI_Comm comm = forgiving(); SEND(a, 1, MPI_INT, OR(MPI_PROC_NULL, 5), 0, comm); }
CASE(handled_truncation, "warning mpi-error 1 shorter than its message") { MPI_Comm comm = forgiving(); SEND(a, 4, MPI_INT, 1, 0, comm); RECEIVE(b, OR(4, 2), MPI_INT, 0, 0, comm); }
CASE(returned_then_aborted, "mpi-error 1 MPI_ERR_COUNT") { MPI_Comm comm = forgiving(); if (MPI_Send(a, ODD(1, -1), MPI_INT, MPI_PROC_NULL, 0, comm)) MPI_Abort(WORLD, 1); }

CASE(send_never_received, "warning unmatched-messages 0 never received") { GOOD_SEND; if (!is_bad) GOOD_RECEIVE; }
CASE(tags_differ, "deadlock * MPI_Recv") { GOOD_SEND; RECEIVE(b, 4, MPI_INT, 0, OR(0, 1), WORLD); }
CASE(both_receive_first, "deadlock * MPI_Recv") {
  if (rank == 0 && is_bad) MPI_Recv(b, 4, MPI_INT, 1, 0, WORLD, IGNORE);
  GOOD_SEND; GOOD_RECEIVE;
}
CASE(buffer_written_in_flight, "") { ISEND; a[0] += is_bad; WAIT_ON(0); GOOD_RECEIVE; }
CASE(buffer_of_other_type, "") { SEND(OR((void *)a, (void *)x), 4, MPI_INT, 1, 0, WORLD); GOOD_RECEIVE; }
CASE(receives_overlap, "") {
  GOOD_SEND; GOOD_SEND;
  for (int i = 0; rank == 1 && i < 2; i++) MPI_Irecv(b + i * OR(4, 2), 4, MPI_INT, 0, 0, WORLD, requests + i);
  if (rank == 1) MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}
