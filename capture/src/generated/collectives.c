/* Generated from capture/generator by `npm run generate -w capture`. Do not edit. */
#include "mpi/wrapper.h"

RL_WRAPPER trace_Barrier(rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(comm);
  rl_check_active(&call);
  rl_join(&call, rl_communicator(&call, comm).id);
  rl_proceed(&call);
  rl_returned(&call, real(comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Barrier, false, trace_Barrier, (rl_arg comm), (comm, &entry))

RL_WRAPPER trace_Ibarrier(rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_join(&call, rl_communicator(&call, comm).id);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ibarrier, false, trace_Ibarrier, (rl_arg comm, rl_arg request), (comm, request, &entry))

RL_WRAPPER trace_Barrier_init(rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_join(&call, rl_communicator(&call, comm).id);
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Barrier_init, false, trace_Barrier_init, (rl_arg comm, rl_arg info, rl_arg request), (comm, info, request, &entry))

RL_WRAPPER trace_Bcast(rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buffer, count, datatype, root, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_BCAST, comm, root, 0, (struct rl_side){RL_ONE_COUNT, buffer, count, datatype}, (struct rl_side){RL_ONE_COUNT, buffer, count, datatype});
  rl_proceed(&call);
  rl_returned(&call, real(buffer, count, datatype, root, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Bcast, false, trace_Bcast, (rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm), (buffer, count, datatype, root, comm, &entry))
RL_EXPORT_CALL(Bcast_c, true, trace_Bcast, (rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm), (buffer, count, datatype, root, comm, &entry))

RL_WRAPPER trace_Ibcast(rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buffer, count, datatype, root, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_BCAST, comm, root, 0, (struct rl_side){RL_ONE_COUNT, buffer, count, datatype}, (struct rl_side){RL_ONE_COUNT, buffer, count, datatype});
  rl_proceed(&call);
  if (rl_returned(&call, real(buffer, count, datatype, root, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ibcast, false, trace_Ibcast, (rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm, rl_arg request), (buffer, count, datatype, root, comm, request, &entry))
RL_EXPORT_CALL(Ibcast_c, true, trace_Ibcast, (rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm, rl_arg request), (buffer, count, datatype, root, comm, request, &entry))

RL_WRAPPER trace_Bcast_init(rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buffer, count, datatype, root, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_BCAST, comm, root, 0, (struct rl_side){RL_ONE_COUNT, buffer, count, datatype}, (struct rl_side){RL_ONE_COUNT, buffer, count, datatype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(buffer, count, datatype, root, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Bcast_init, false, trace_Bcast_init, (rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (buffer, count, datatype, root, comm, info, request, &entry))
RL_EXPORT_CALL(Bcast_init_c, true, trace_Bcast_init, (rl_arg buffer, rl_arg count, rl_arg datatype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (buffer, count, datatype, root, comm, info, request, &entry))

RL_WRAPPER trace_Gather(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_GATHER, comm, root, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Gather, false, trace_Gather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, &entry))
RL_EXPORT_CALL(Gather_c, true, trace_Gather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, &entry))

RL_WRAPPER trace_Igather(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_GATHER, comm, root, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Igather, false, trace_Igather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request, &entry))
RL_EXPORT_CALL(Igather_c, true, trace_Igather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request, &entry))

RL_WRAPPER trace_Gather_init(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_GATHER, comm, root, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Gather_init, false, trace_Gather_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request, &entry))
RL_EXPORT_CALL(Gather_init_c, true, trace_Gather_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request, &entry))

RL_WRAPPER trace_Gatherv(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_GATHER, comm, root, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Gatherv, false, trace_Gatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, &entry))
RL_EXPORT_CALL(Gatherv_c, true, trace_Gatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, &entry))

RL_WRAPPER trace_Igatherv(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_GATHER, comm, root, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Igatherv, false, trace_Igatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, request, &entry))
RL_EXPORT_CALL(Igatherv_c, true, trace_Igatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, request, &entry))

RL_WRAPPER trace_Gatherv_init(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_GATHER, comm, root, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Gatherv_init, false, trace_Gatherv_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, info, request, &entry))
RL_EXPORT_CALL(Gatherv_init_c, true, trace_Gatherv_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, root, comm, info, request, &entry))

RL_WRAPPER trace_Scatter(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_SCATTER, comm, root, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Scatter, false, trace_Scatter, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, &entry))
RL_EXPORT_CALL(Scatter_c, true, trace_Scatter, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, &entry))

RL_WRAPPER trace_Iscatter(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_SCATTER, comm, root, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Iscatter, false, trace_Iscatter, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request, &entry))
RL_EXPORT_CALL(Iscatter_c, true, trace_Iscatter, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, request, &entry))

RL_WRAPPER trace_Scatter_init(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_SCATTER, comm, root, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Scatter_init, false, trace_Scatter_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request, &entry))
RL_EXPORT_CALL(Scatter_init_c, true, trace_Scatter_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request, &entry))

RL_WRAPPER trace_Scatterv(rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_SCATTER, comm, root, 0, (struct rl_side){RL_COUNT_EACH, sendbuf, sendcounts, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Scatterv, false, trace_Scatterv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm), (sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, &entry))
RL_EXPORT_CALL(Scatterv_c, true, trace_Scatterv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm), (sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, &entry))

RL_WRAPPER trace_Iscatterv(rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_SCATTER, comm, root, 0, (struct rl_side){RL_COUNT_EACH, sendbuf, sendcounts, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Iscatterv, false, trace_Iscatterv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request), (sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, request, &entry))
RL_EXPORT_CALL(Iscatterv_c, true, trace_Iscatterv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg request), (sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, request, &entry))

RL_WRAPPER trace_Scatterv_init(rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_SCATTER, comm, root, 0, (struct rl_side){RL_COUNT_EACH, sendbuf, sendcounts, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Scatterv_init, false, trace_Scatterv_init, (rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request, &entry))
RL_EXPORT_CALL(Scatterv_init_c, true, trace_Scatterv_init, (rl_arg sendbuf, rl_arg sendcounts, rl_arg displs, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcounts, displs, sendtype, recvbuf, recvcount, recvtype, root, comm, info, request, &entry))

RL_WRAPPER trace_Reduce(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, root, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_REDUCE, comm, root, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, root, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Reduce, false, trace_Reduce, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm), (sendbuf, recvbuf, count, datatype, op, root, comm, &entry))
RL_EXPORT_CALL(Reduce_c, true, trace_Reduce, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm), (sendbuf, recvbuf, count, datatype, op, root, comm, &entry))

RL_WRAPPER trace_Ireduce(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, root, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_REDUCE, comm, root, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, root, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ireduce, false, trace_Ireduce, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm, rl_arg request), (sendbuf, recvbuf, count, datatype, op, root, comm, request, &entry))
RL_EXPORT_CALL(Ireduce_c, true, trace_Ireduce, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm, rl_arg request), (sendbuf, recvbuf, count, datatype, op, root, comm, request, &entry))

RL_WRAPPER trace_Reduce_init(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, root, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_REDUCE, comm, root, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, root, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Reduce_init, false, trace_Reduce_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, count, datatype, op, root, comm, info, request, &entry))
RL_EXPORT_CALL(Reduce_init_c, true, trace_Reduce_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg root, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, count, datatype, op, root, comm, info, request, &entry))

RL_WRAPPER trace_Allreduce(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_ALLREDUCE, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Allreduce, false, trace_Allreduce, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm), (sendbuf, recvbuf, count, datatype, op, comm, &entry))
RL_EXPORT_CALL(Allreduce_c, true, trace_Allreduce, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm), (sendbuf, recvbuf, count, datatype, op, comm, &entry))

RL_WRAPPER trace_Iallreduce(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_ALLREDUCE, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Iallreduce, false, trace_Iallreduce, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, request, &entry))
RL_EXPORT_CALL(Iallreduce_c, true, trace_Iallreduce, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, request, &entry))

RL_WRAPPER trace_Allreduce_init(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_ALLREDUCE, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Allreduce_init, false, trace_Allreduce_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, info, request, &entry))
RL_EXPORT_CALL(Allreduce_init_c, true, trace_Allreduce_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, info, request, &entry))

RL_WRAPPER trace_Scan(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_ALLREDUCE, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Scan, false, trace_Scan, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm), (sendbuf, recvbuf, count, datatype, op, comm, &entry))
RL_EXPORT_CALL(Scan_c, true, trace_Scan, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm), (sendbuf, recvbuf, count, datatype, op, comm, &entry))

RL_WRAPPER trace_Iscan(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_ALLREDUCE, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Iscan, false, trace_Iscan, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, request, &entry))
RL_EXPORT_CALL(Iscan_c, true, trace_Iscan, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, request, &entry))

RL_WRAPPER trace_Scan_init(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_ALLREDUCE, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Scan_init, false, trace_Scan_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, info, request, &entry))
RL_EXPORT_CALL(Scan_init_c, true, trace_Scan_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, info, request, &entry))

RL_WRAPPER trace_Exscan(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_EXSCAN, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Exscan, false, trace_Exscan, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm), (sendbuf, recvbuf, count, datatype, op, comm, &entry))
RL_EXPORT_CALL(Exscan_c, true, trace_Exscan, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm), (sendbuf, recvbuf, count, datatype, op, comm, &entry))

RL_WRAPPER trace_Iexscan(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_EXSCAN, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Iexscan, false, trace_Iexscan, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, request, &entry))
RL_EXPORT_CALL(Iexscan_c, true, trace_Iexscan, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, request, &entry))

RL_WRAPPER trace_Exscan_init(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, count, datatype, op, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_EXSCAN, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, count, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, count, datatype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, count, datatype, op, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Exscan_init, false, trace_Exscan_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, info, request, &entry))
RL_EXPORT_CALL(Exscan_init_c, true, trace_Exscan_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg count, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, count, datatype, op, comm, info, request, &entry))

RL_WRAPPER trace_Reduce_scatter(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, recvcounts, datatype, op, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_REDUCE_SCATTER, comm, 0, op, (struct rl_side){RL_COUNT_EACH, sendbuf, recvcounts, datatype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, datatype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, recvbuf, recvcounts, datatype, op, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Reduce_scatter, false, trace_Reduce_scatter, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm), (sendbuf, recvbuf, recvcounts, datatype, op, comm, &entry))
RL_EXPORT_CALL(Reduce_scatter_c, true, trace_Reduce_scatter, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm), (sendbuf, recvbuf, recvcounts, datatype, op, comm, &entry))

RL_WRAPPER trace_Ireduce_scatter(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, recvcounts, datatype, op, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_REDUCE_SCATTER, comm, 0, op, (struct rl_side){RL_COUNT_EACH, sendbuf, recvcounts, datatype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, datatype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, recvcounts, datatype, op, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ireduce_scatter, false, trace_Ireduce_scatter, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request), (sendbuf, recvbuf, recvcounts, datatype, op, comm, request, &entry))
RL_EXPORT_CALL(Ireduce_scatter_c, true, trace_Ireduce_scatter, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request), (sendbuf, recvbuf, recvcounts, datatype, op, comm, request, &entry))

RL_WRAPPER trace_Reduce_scatter_init(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, recvcounts, datatype, op, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_REDUCE_SCATTER, comm, 0, op, (struct rl_side){RL_COUNT_EACH, sendbuf, recvcounts, datatype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, datatype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, recvcounts, datatype, op, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Reduce_scatter_init, false, trace_Reduce_scatter_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, recvcounts, datatype, op, comm, info, request, &entry))
RL_EXPORT_CALL(Reduce_scatter_init_c, true, trace_Reduce_scatter_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcounts, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, recvcounts, datatype, op, comm, info, request, &entry))

RL_WRAPPER trace_Reduce_scatter_block(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, recvcount, datatype, op, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_REDUCE_SCATTER, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, recvcount, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, datatype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, recvbuf, recvcount, datatype, op, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Reduce_scatter_block, false, trace_Reduce_scatter_block, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm), (sendbuf, recvbuf, recvcount, datatype, op, comm, &entry))
RL_EXPORT_CALL(Reduce_scatter_block_c, true, trace_Reduce_scatter_block, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm), (sendbuf, recvbuf, recvcount, datatype, op, comm, &entry))

RL_WRAPPER trace_Ireduce_scatter_block(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, recvcount, datatype, op, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_REDUCE_SCATTER, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, recvcount, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, datatype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, recvcount, datatype, op, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ireduce_scatter_block, false, trace_Ireduce_scatter_block, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request), (sendbuf, recvbuf, recvcount, datatype, op, comm, request, &entry))
RL_EXPORT_CALL(Ireduce_scatter_block_c, true, trace_Ireduce_scatter_block, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg request), (sendbuf, recvbuf, recvcount, datatype, op, comm, request, &entry))

RL_WRAPPER trace_Reduce_scatter_block_init(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, recvbuf, recvcount, datatype, op, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_REDUCE_SCATTER, comm, 0, op, (struct rl_side){RL_ONE_COUNT, sendbuf, recvcount, datatype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, datatype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, recvbuf, recvcount, datatype, op, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Reduce_scatter_block_init, false, trace_Reduce_scatter_block_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, recvcount, datatype, op, comm, info, request, &entry))
RL_EXPORT_CALL(Reduce_scatter_block_init_c, true, trace_Reduce_scatter_block_init, (rl_arg sendbuf, rl_arg recvbuf, rl_arg recvcount, rl_arg datatype, rl_arg op, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, recvbuf, recvcount, datatype, op, comm, info, request, &entry))

RL_WRAPPER trace_Allgather(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Allgather, false, trace_Allgather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, &entry))
RL_EXPORT_CALL(Allgather_c, true, trace_Allgather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, &entry))

RL_WRAPPER trace_Iallgather(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Iallgather, false, trace_Iallgather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request, &entry))
RL_EXPORT_CALL(Iallgather_c, true, trace_Iallgather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request, &entry))

RL_WRAPPER trace_Allgather_init(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Allgather_init, false, trace_Allgather_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request, &entry))
RL_EXPORT_CALL(Allgather_init_c, true, trace_Allgather_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request, &entry))

RL_WRAPPER trace_Allgatherv(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Allgatherv, false, trace_Allgatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, &entry))
RL_EXPORT_CALL(Allgatherv_c, true, trace_Allgatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, &entry))

RL_WRAPPER trace_Iallgatherv(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Iallgatherv, false, trace_Iallgatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request, &entry))
RL_EXPORT_CALL(Iallgatherv_c, true, trace_Iallgatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request, &entry))

RL_WRAPPER trace_Allgatherv_init(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Allgatherv_init, false, trace_Allgatherv_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, info, request, &entry))
RL_EXPORT_CALL(Allgatherv_init_c, true, trace_Allgatherv_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, info, request, &entry))

RL_WRAPPER trace_Alltoall(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_ALLTOALL, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Alltoall, false, trace_Alltoall, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, &entry))
RL_EXPORT_CALL(Alltoall_c, true, trace_Alltoall, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, &entry))

RL_WRAPPER trace_Ialltoall(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_ALLTOALL, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ialltoall, false, trace_Ialltoall, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request, &entry))
RL_EXPORT_CALL(Ialltoall_c, true, trace_Ialltoall, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request, &entry))

RL_WRAPPER trace_Alltoall_init(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_ALLTOALL, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Alltoall_init, false, trace_Alltoall_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request, &entry))
RL_EXPORT_CALL(Alltoall_init_c, true, trace_Alltoall_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request, &entry))

RL_WRAPPER trace_Alltoallv(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_EACH, sendbuf, sendcounts, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Alltoallv, false, trace_Alltoallv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, &entry))
RL_EXPORT_CALL(Alltoallv_c, true, trace_Alltoallv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, &entry))

RL_WRAPPER trace_Ialltoallv(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_EACH, sendbuf, sendcounts, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ialltoallv, false, trace_Ialltoallv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request, &entry))
RL_EXPORT_CALL(Ialltoallv_c, true, trace_Ialltoallv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request, &entry))

RL_WRAPPER trace_Alltoallv_init(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_EACH, sendbuf, sendcounts, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Alltoallv_init, false, trace_Alltoallv_init, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, info, request, &entry))
RL_EXPORT_CALL(Alltoallv_init_c, true, trace_Alltoallv_init, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, info, request, &entry))

RL_WRAPPER trace_Alltoallw(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_AND_TYPE_EACH, sendbuf, sendcounts, sendtypes}, (struct rl_side){RL_COUNT_AND_TYPE_EACH, recvbuf, recvcounts, recvtypes});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Alltoallw, false, trace_Alltoallw, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, &entry))
RL_EXPORT_CALL(Alltoallw_c, true, trace_Alltoallw, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, &entry))

RL_WRAPPER trace_Ialltoallw(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_AND_TYPE_EACH, sendbuf, sendcounts, sendtypes}, (struct rl_side){RL_COUNT_AND_TYPE_EACH, recvbuf, recvcounts, recvtypes});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ialltoallw, false, trace_Ialltoallw, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg request), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, request, &entry))
RL_EXPORT_CALL(Ialltoallw_c, true, trace_Ialltoallw, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg request), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, request, &entry))

RL_WRAPPER trace_Alltoallw_init(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_AND_TYPE_EACH, sendbuf, sendcounts, sendtypes}, (struct rl_side){RL_COUNT_AND_TYPE_EACH, recvbuf, recvcounts, recvtypes});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Alltoallw_init, false, trace_Alltoallw_init, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, info, request, &entry))
RL_EXPORT_CALL(Alltoallw_init_c, true, trace_Alltoallw_init, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, info, request, &entry))

RL_WRAPPER trace_Neighbor_allgather(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_NEIGHBOR_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Neighbor_allgather, false, trace_Neighbor_allgather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, &entry))
RL_EXPORT_CALL(Neighbor_allgather_c, true, trace_Neighbor_allgather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, &entry))

RL_WRAPPER trace_Ineighbor_allgather(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_NEIGHBOR_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ineighbor_allgather, false, trace_Ineighbor_allgather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request, &entry))
RL_EXPORT_CALL(Ineighbor_allgather_c, true, trace_Ineighbor_allgather, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request, &entry))

RL_WRAPPER trace_Neighbor_allgather_init(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_NEIGHBOR_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Neighbor_allgather_init, false, trace_Neighbor_allgather_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request, &entry))
RL_EXPORT_CALL(Neighbor_allgather_init_c, true, trace_Neighbor_allgather_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request, &entry))

RL_WRAPPER trace_Neighbor_allgatherv(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_NEIGHBOR_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Neighbor_allgatherv, false, trace_Neighbor_allgatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, &entry))
RL_EXPORT_CALL(Neighbor_allgatherv_c, true, trace_Neighbor_allgatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, &entry))

RL_WRAPPER trace_Ineighbor_allgatherv(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_NEIGHBOR_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ineighbor_allgatherv, false, trace_Ineighbor_allgatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request, &entry))
RL_EXPORT_CALL(Ineighbor_allgatherv_c, true, trace_Ineighbor_allgatherv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, request, &entry))

RL_WRAPPER trace_Neighbor_allgatherv_init(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_NEIGHBOR_ALLGATHER, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Neighbor_allgatherv_init, false, trace_Neighbor_allgatherv_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, info, request, &entry))
RL_EXPORT_CALL(Neighbor_allgatherv_init_c, true, trace_Neighbor_allgatherv_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg displs, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcounts, displs, recvtype, comm, info, request, &entry))

RL_WRAPPER trace_Neighbor_alltoall(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_NEIGHBOR_ALLTOALL, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Neighbor_alltoall, false, trace_Neighbor_alltoall, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, &entry))
RL_EXPORT_CALL(Neighbor_alltoall_c, true, trace_Neighbor_alltoall, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, &entry))

RL_WRAPPER trace_Ineighbor_alltoall(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_NEIGHBOR_ALLTOALL, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ineighbor_alltoall, false, trace_Ineighbor_alltoall, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request, &entry))
RL_EXPORT_CALL(Ineighbor_alltoall_c, true, trace_Ineighbor_alltoall, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, request, &entry))

RL_WRAPPER trace_Neighbor_alltoall_init(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_NEIGHBOR_ALLTOALL, comm, 0, 0, (struct rl_side){RL_ONE_COUNT, sendbuf, sendcount, sendtype}, (struct rl_side){RL_ONE_COUNT, recvbuf, recvcount, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Neighbor_alltoall_init, false, trace_Neighbor_alltoall_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request, &entry))
RL_EXPORT_CALL(Neighbor_alltoall_init_c, true, trace_Neighbor_alltoall_init, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, comm, info, request, &entry))

RL_WRAPPER trace_Neighbor_alltoallv(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_NEIGHBOR_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_EACH, sendbuf, sendcounts, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Neighbor_alltoallv, false, trace_Neighbor_alltoallv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, &entry))
RL_EXPORT_CALL(Neighbor_alltoallv_c, true, trace_Neighbor_alltoallv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, &entry))

RL_WRAPPER trace_Ineighbor_alltoallv(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_NEIGHBOR_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_EACH, sendbuf, sendcounts, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ineighbor_alltoallv, false, trace_Ineighbor_alltoallv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request, &entry))
RL_EXPORT_CALL(Ineighbor_alltoallv_c, true, trace_Ineighbor_alltoallv, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg request), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, request, &entry))

RL_WRAPPER trace_Neighbor_alltoallv_init(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_NEIGHBOR_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_EACH, sendbuf, sendcounts, sendtype}, (struct rl_side){RL_COUNT_EACH, recvbuf, recvcounts, recvtype});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Neighbor_alltoallv_init, false, trace_Neighbor_alltoallv_init, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, info, request, &entry))
RL_EXPORT_CALL(Neighbor_alltoallv_init_c, true, trace_Neighbor_alltoallv_init, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtype, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtype, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcounts, sdispls, sendtype, recvbuf, recvcounts, rdispls, recvtype, comm, info, request, &entry))

RL_WRAPPER trace_Neighbor_alltoallw(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm);
  rl_check_active(&call);
  rl_collective(&call, RL_NEIGHBOR_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_AND_TYPE_EACH, sendbuf, sendcounts, sendtypes}, (struct rl_side){RL_COUNT_AND_TYPE_EACH, recvbuf, recvcounts, recvtypes});
  rl_proceed(&call);
  rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Neighbor_alltoallw, false, trace_Neighbor_alltoallw, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, &entry))
RL_EXPORT_CALL(Neighbor_alltoallw_c, true, trace_Neighbor_alltoallw, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, &entry))

RL_WRAPPER trace_Ineighbor_alltoallw(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_collective(&call, RL_NEIGHBOR_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_AND_TYPE_EACH, sendbuf, sendcounts, sendtypes}, (struct rl_side){RL_COUNT_AND_TYPE_EACH, recvbuf, recvcounts, recvtypes});
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ineighbor_alltoallw, false, trace_Ineighbor_alltoallw, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg request), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, request, &entry))
RL_EXPORT_CALL(Ineighbor_alltoallw_c, true, trace_Ineighbor_alltoallw, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg request), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, request, &entry))

RL_WRAPPER trace_Neighbor_alltoallw_init(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_collective(&call, RL_NEIGHBOR_ALLTOALL, comm, 0, 0, (struct rl_side){RL_COUNT_AND_TYPE_EACH, sendbuf, sendcounts, sendtypes}, (struct rl_side){RL_COUNT_AND_TYPE_EACH, recvbuf, recvcounts, recvtypes});
  rl_will_derive(&call, comm);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Neighbor_alltoallw_init, false, trace_Neighbor_alltoallw_init, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, info, request, &entry))
RL_EXPORT_CALL(Neighbor_alltoallw_init_c, true, trace_Neighbor_alltoallw_init, (rl_arg sendbuf, rl_arg sendcounts, rl_arg sdispls, rl_arg sendtypes, rl_arg recvbuf, rl_arg recvcounts, rl_arg rdispls, rl_arg recvtypes, rl_arg comm, rl_arg info, rl_arg request), (sendbuf, sendcounts, sdispls, sendtypes, recvbuf, recvcounts, rdispls, recvtypes, comm, info, request, &entry))
