/* Generated from capture/generator by `npm run generate -w capture`. Do not edit. */
#include "mpi/wrapper.h"

RL_WRAPPER trace_Send(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm);
  rl_check_active(&call);
  rl_send(&call, RL_STANDARD, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  rl_returned(&call, real(buf, count, datatype, dest, tag, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Send, false, trace_Send, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm), (buf, count, datatype, dest, tag, comm, &entry))
RL_EXPORT_CALL(Send_c, true, trace_Send, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm), (buf, count, datatype, dest, tag, comm, &entry))

RL_WRAPPER trace_Isend(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_send(&call, RL_STANDARD, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, dest, tag, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Isend, false, trace_Isend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))
RL_EXPORT_CALL(Isend_c, true, trace_Isend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))

RL_WRAPPER trace_Send_init(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_send(&call, RL_STANDARD, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, dest, tag, comm, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Send_init, false, trace_Send_init, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))
RL_EXPORT_CALL(Send_init_c, true, trace_Send_init, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))

RL_WRAPPER trace_Ssend(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm);
  rl_check_active(&call);
  rl_send(&call, RL_SYNCHRONOUS, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  rl_returned(&call, real(buf, count, datatype, dest, tag, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Ssend, false, trace_Ssend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm), (buf, count, datatype, dest, tag, comm, &entry))
RL_EXPORT_CALL(Ssend_c, true, trace_Ssend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm), (buf, count, datatype, dest, tag, comm, &entry))

RL_WRAPPER trace_Issend(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_send(&call, RL_SYNCHRONOUS, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, dest, tag, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Issend, false, trace_Issend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))
RL_EXPORT_CALL(Issend_c, true, trace_Issend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))

RL_WRAPPER trace_Ssend_init(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_send(&call, RL_SYNCHRONOUS, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, dest, tag, comm, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ssend_init, false, trace_Ssend_init, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))
RL_EXPORT_CALL(Ssend_init_c, true, trace_Ssend_init, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))

RL_WRAPPER trace_Bsend(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm);
  rl_check_active(&call);
  rl_send(&call, RL_BUFFERED, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  rl_returned(&call, real(buf, count, datatype, dest, tag, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Bsend, false, trace_Bsend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm), (buf, count, datatype, dest, tag, comm, &entry))
RL_EXPORT_CALL(Bsend_c, true, trace_Bsend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm), (buf, count, datatype, dest, tag, comm, &entry))

RL_WRAPPER trace_Ibsend(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_send(&call, RL_BUFFERED, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, dest, tag, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Ibsend, false, trace_Ibsend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))
RL_EXPORT_CALL(Ibsend_c, true, trace_Ibsend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))

RL_WRAPPER trace_Bsend_init(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_send(&call, RL_BUFFERED, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, dest, tag, comm, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Bsend_init, false, trace_Bsend_init, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))
RL_EXPORT_CALL(Bsend_init_c, true, trace_Bsend_init, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))

RL_WRAPPER trace_Rsend(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm);
  rl_check_active(&call);
  rl_send(&call, RL_READY, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  rl_returned(&call, real(buf, count, datatype, dest, tag, comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Rsend, false, trace_Rsend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm), (buf, count, datatype, dest, tag, comm, &entry))
RL_EXPORT_CALL(Rsend_c, true, trace_Rsend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm), (buf, count, datatype, dest, tag, comm, &entry))

RL_WRAPPER trace_Irsend(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_send(&call, RL_READY, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, dest, tag, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Irsend, false, trace_Irsend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))
RL_EXPORT_CALL(Irsend_c, true, trace_Irsend, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))

RL_WRAPPER trace_Rsend_init(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, tag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_send(&call, RL_READY, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, dest, tag, comm, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Rsend_init, false, trace_Rsend_init, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))
RL_EXPORT_CALL(Rsend_init_c, true, trace_Rsend_init, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, tag, comm, request, &entry))

RL_WRAPPER trace_Recv(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, source, tag, comm, status);
  rl_check_active(&call);
  rl_check_status(&call, status);
  rl_receive(&call, comm, source, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, source, tag, comm, status))) {
    rl_note_status(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Recv, false, trace_Recv, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg status), (buf, count, datatype, source, tag, comm, status, &entry))
RL_EXPORT_CALL(Recv_c, true, trace_Recv, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg status), (buf, count, datatype, source, tag, comm, status, &entry))

RL_WRAPPER trace_Irecv(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, source, tag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_receive(&call, comm, source, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, source, tag, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Irecv, false, trace_Irecv, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, source, tag, comm, request, &entry))
RL_EXPORT_CALL(Irecv_c, true, trace_Irecv, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, source, tag, comm, request, &entry))

RL_WRAPPER trace_Recv_init(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, source, tag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_receive(&call, comm, source, tag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, source, tag, comm, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Recv_init, false, trace_Recv_init, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, source, tag, comm, request, &entry))
RL_EXPORT_CALL(Recv_init_c, true, trace_Recv_init, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg request), (buf, count, datatype, source, tag, comm, request, &entry))

RL_WRAPPER trace_Sendrecv(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg dest, rl_arg sendtag, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg dest, rl_arg sendtag, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, status);
  rl_check_active(&call);
  rl_check_status(&call, status);
  rl_send(&call, RL_STANDARD, comm, dest, sendtag, rl_data(&call, RL_SEND_NAMES, sendbuf, rl_count(&call, sendcount), sendtype));
  rl_receive(&call, comm, source, recvtag, rl_data(&call, RL_RECV_NAMES, recvbuf, rl_count(&call, recvcount), recvtype));
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, status))) {
    rl_note_status(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Sendrecv, false, trace_Sendrecv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg dest, rl_arg sendtag, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg status), (sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, status, &entry))
RL_EXPORT_CALL(Sendrecv_c, true, trace_Sendrecv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg dest, rl_arg sendtag, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg status), (sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, status, &entry))

RL_WRAPPER trace_Isendrecv(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg dest, rl_arg sendtag, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg dest, rl_arg sendtag, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_send(&call, RL_STANDARD, comm, dest, sendtag, rl_data(&call, RL_SEND_NAMES, sendbuf, rl_count(&call, sendcount), sendtype));
  rl_receive_in_exchange(&call, comm, source, recvtag, rl_data(&call, RL_RECV_NAMES, recvbuf, rl_count(&call, recvcount), recvtype));
  rl_proceed(&call);
  if (rl_returned(&call, real(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Isendrecv, false, trace_Isendrecv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg dest, rl_arg sendtag, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, request, &entry))
RL_EXPORT_CALL(Isendrecv_c, true, trace_Isendrecv, (rl_arg sendbuf, rl_arg sendcount, rl_arg sendtype, rl_arg dest, rl_arg sendtag, rl_arg recvbuf, rl_arg recvcount, rl_arg recvtype, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg request), (sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype, source, recvtag, comm, request, &entry))

RL_WRAPPER trace_Sendrecv_replace(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg sendtag, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg sendtag, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, sendtag, source, recvtag, comm, status);
  rl_check_active(&call);
  rl_check_status(&call, status);
  rl_send(&call, RL_STANDARD, comm, dest, sendtag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_receive(&call, comm, source, recvtag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, dest, sendtag, source, recvtag, comm, status))) {
    rl_note_status(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Sendrecv_replace, false, trace_Sendrecv_replace, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg sendtag, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg status), (buf, count, datatype, dest, sendtag, source, recvtag, comm, status, &entry))
RL_EXPORT_CALL(Sendrecv_replace_c, true, trace_Sendrecv_replace, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg sendtag, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg status), (buf, count, datatype, dest, sendtag, source, recvtag, comm, status, &entry))

RL_WRAPPER trace_Isendrecv_replace(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg sendtag, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg sendtag, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, dest, sendtag, source, recvtag, comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_send(&call, RL_STANDARD, comm, dest, sendtag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_receive_in_exchange(&call, comm, source, recvtag, rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, dest, sendtag, source, recvtag, comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Isendrecv_replace, false, trace_Isendrecv_replace, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg sendtag, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, sendtag, source, recvtag, comm, request, &entry))
RL_EXPORT_CALL(Isendrecv_replace_c, true, trace_Isendrecv_replace, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg sendtag, rl_arg source, rl_arg recvtag, rl_arg comm, rl_arg request), (buf, count, datatype, dest, sendtag, source, recvtag, comm, request, &entry))

RL_WRAPPER trace_Probe(rl_arg source, rl_arg tag, rl_arg comm, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg source, rl_arg tag, rl_arg comm, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(source, tag, comm, status);
  rl_check_active(&call);
  rl_check_status(&call, status);
  rl_probe(&call, comm, source, tag);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(source, tag, comm, status))) {
    rl_note_status(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Probe, false, trace_Probe, (rl_arg source, rl_arg tag, rl_arg comm, rl_arg status), (source, tag, comm, status, &entry))

RL_WRAPPER trace_Iprobe(rl_arg source, rl_arg tag, rl_arg comm, rl_arg flag, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg source, rl_arg tag, rl_arg comm, rl_arg flag, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(source, tag, comm, flag, status);
  rl_check_active(&call);
  rl_check_pointer(&call, "flag", flag);
  rl_check_status(&call, status);
  rl_probe(&call, comm, source, tag);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(source, tag, comm, flag, status))) {
    rl_note_polled(&call, flag, status, false);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Iprobe, false, trace_Iprobe, (rl_arg source, rl_arg tag, rl_arg comm, rl_arg flag, rl_arg status), (source, tag, comm, flag, status, &entry))

RL_WRAPPER trace_Mprobe(rl_arg source, rl_arg tag, rl_arg comm, rl_arg message, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg source, rl_arg tag, rl_arg comm, rl_arg message, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(source, tag, comm, message, status);
  rl_check_active(&call);
  rl_check_pointer(&call, "message", message);
  rl_check_status(&call, status);
  rl_receive(&call, comm, source, tag, RL_NO_DATA);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(source, tag, comm, message, status))) {
    rl_note_status(&call, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Mprobe, false, trace_Mprobe, (rl_arg source, rl_arg tag, rl_arg comm, rl_arg message, rl_arg status), (source, tag, comm, message, status, &entry))

RL_WRAPPER trace_Improbe(rl_arg source, rl_arg tag, rl_arg comm, rl_arg flag, rl_arg message, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg source, rl_arg tag, rl_arg comm, rl_arg flag, rl_arg message, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(source, tag, comm, flag, message, status);
  rl_check_active(&call);
  rl_check_pointer(&call, "flag", flag);
  rl_check_pointer(&call, "message", message);
  rl_check_status(&call, status);
  rl_probe(&call, comm, source, tag);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(source, tag, comm, flag, message, status))) {
    rl_note_polled(&call, flag, status, true);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Improbe, false, trace_Improbe, (rl_arg source, rl_arg tag, rl_arg comm, rl_arg flag, rl_arg message, rl_arg status), (source, tag, comm, flag, message, status, &entry))

RL_WRAPPER trace_Mrecv(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg message, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg message, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, message, status);
  rl_check_active(&call);
  rl_check_pointer(&call, "message", message);
  rl_check_status(&call, status);
  rl_note_number(&call, "bytes", (int64_t)rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_proceed(&call);
  rl_returned(&call, real(buf, count, datatype, message, status));
  return rl_end(&call);
}
RL_EXPORT_CALL(Mrecv, false, trace_Mrecv, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg message, rl_arg status), (buf, count, datatype, message, status, &entry))
RL_EXPORT_CALL(Mrecv_c, true, trace_Mrecv, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg message, rl_arg status), (buf, count, datatype, message, status, &entry))

RL_WRAPPER trace_Imrecv(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg message, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg count, rl_arg datatype, rl_arg message, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, count, datatype, message, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "message", message);
  rl_check_pointer(&call, "request", request);
  rl_note_number(&call, "bytes", (int64_t)rl_data(&call, RL_PLAIN_NAMES, buf, rl_count(&call, count), datatype).bytes);
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, count, datatype, message, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Imrecv, false, trace_Imrecv, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg message, rl_arg request), (buf, count, datatype, message, request, &entry))
RL_EXPORT_CALL(Imrecv_c, true, trace_Imrecv, (rl_arg buf, rl_arg count, rl_arg datatype, rl_arg message, rl_arg request), (buf, count, datatype, message, request, &entry))

RL_WRAPPER trace_Psend_init(rl_arg buf, rl_arg partitions, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg partitions, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, partitions, count, datatype, dest, tag, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_send(&call, RL_STANDARD, comm, dest, tag, rl_data(&call, RL_PLAIN_NAMES, buf, (int)partitions * (int64_t)count, datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, partitions, count, datatype, dest, tag, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Psend_init, false, trace_Psend_init, (rl_arg buf, rl_arg partitions, rl_arg count, rl_arg datatype, rl_arg dest, rl_arg tag, rl_arg comm, rl_arg info, rl_arg request), (buf, partitions, count, datatype, dest, tag, comm, info, request, &entry))

RL_WRAPPER trace_Precv_init(rl_arg buf, rl_arg partitions, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg info, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg buf, rl_arg partitions, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg info, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buf, partitions, count, datatype, source, tag, comm, info, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_prepare(&call);
  rl_receive(&call, comm, source, tag, rl_data(&call, RL_PLAIN_NAMES, buf, (int)partitions * (int64_t)count, datatype));
  rl_proceed(&call);
  if (rl_returned(&call, real(buf, partitions, count, datatype, source, tag, comm, info, request))) {
    rl_made_persistent(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Precv_init, false, trace_Precv_init, (rl_arg buf, rl_arg partitions, rl_arg count, rl_arg datatype, rl_arg source, rl_arg tag, rl_arg comm, rl_arg info, rl_arg request), (buf, partitions, count, datatype, source, tag, comm, info, request, &entry))

RL_WRAPPER trace_Pready(rl_arg partition, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg partition, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(partition, request);
  rl_check_active(&call);
  rl_note_number(&call, "partition", (int)partition);
  rl_proceed(&call);
  rl_returned(&call, real(partition, request));
  return rl_end(&call);
}
RL_EXPORT_CALL(Pready, false, trace_Pready, (rl_arg partition, rl_arg request), (partition, request, &entry))

RL_WRAPPER trace_Pready_range(rl_arg partition_low, rl_arg partition_high, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg partition_low, rl_arg partition_high, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(partition_low, partition_high, request);
  rl_check_active(&call);
  rl_note_number(&call, "partition_low", (int)partition_low);
  rl_note_number(&call, "partition_high", (int)partition_high);
  rl_proceed(&call);
  rl_returned(&call, real(partition_low, partition_high, request));
  return rl_end(&call);
}
RL_EXPORT_CALL(Pready_range, false, trace_Pready_range, (rl_arg partition_low, rl_arg partition_high, rl_arg request), (partition_low, partition_high, request, &entry))

RL_WRAPPER trace_Pready_list(rl_arg length, rl_arg array_of_partitions, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg length, rl_arg array_of_partitions, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(length, array_of_partitions, request);
  rl_check_active(&call);
  rl_proceed(&call);
  rl_returned(&call, real(length, array_of_partitions, request));
  return rl_end(&call);
}
RL_EXPORT_CALL(Pready_list, false, trace_Pready_list, (rl_arg length, rl_arg array_of_partitions, rl_arg request), (length, array_of_partitions, request, &entry))

RL_WRAPPER trace_Parrived(rl_arg request, rl_arg partition, rl_arg flag, struct rl_entry *entry) {
  int (*real)(rl_arg request, rl_arg partition, rl_arg flag) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(request, partition, flag);
  rl_check_active(&call);
  rl_check_pointer(&call, "flag", flag);
  rl_proceed(&call);
  if (rl_returned(&call, real(request, partition, flag))) {
    rl_note_query(&call);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Parrived, false, trace_Parrived, (rl_arg request, rl_arg partition, rl_arg flag), (request, partition, flag, &entry))

RL_WRAPPER trace_Buffer_attach(rl_arg buffer, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg buffer, rl_arg size) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buffer, size);
  rl_check_active(&call);
  rl_mpi.has_send_buffer = true;
  rl_proceed(&call);
  rl_returned(&call, real(buffer, size));
  return rl_end(&call);
}
RL_EXPORT_CALL(Buffer_attach, false, trace_Buffer_attach, (rl_arg buffer, rl_arg size), (buffer, size, &entry))
RL_EXPORT_CALL(Buffer_attach_c, true, trace_Buffer_attach, (rl_arg buffer, rl_arg size), (buffer, size, &entry))

RL_WRAPPER trace_Comm_attach_buffer(rl_arg comm, rl_arg buffer, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg buffer, rl_arg size) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_proceed_silently(&call);
  }
  int error = real(comm, buffer, size);
  if (error == 0 && rl_mpi.abi) rl_mpi.has_send_buffer = true;
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Comm_attach_buffer, false, trace_Comm_attach_buffer, (rl_arg comm, rl_arg buffer, rl_arg size), (comm, buffer, size, &entry))
RL_EXPORT_CALL(Comm_attach_buffer_c, true, trace_Comm_attach_buffer, (rl_arg comm, rl_arg buffer, rl_arg size), (comm, buffer, size, &entry))

RL_WRAPPER trace_Session_attach_buffer(rl_arg session, rl_arg buffer, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg session, rl_arg buffer, rl_arg size) = rl_real(entry);
  struct rl_call call;
  bool is_checked = rl_begin_silently(&call, entry);
  if (is_checked) {
    rl_check_active(&call);
    rl_proceed_silently(&call);
  }
  int error = real(session, buffer, size);
  if (error == 0 && rl_mpi.abi) rl_mpi.has_send_buffer = true;
  return is_checked ? rl_end_silently(&call, error) : error;
}
RL_EXPORT_CALL(Session_attach_buffer, false, trace_Session_attach_buffer, (rl_arg session, rl_arg buffer, rl_arg size), (session, buffer, size, &entry))
RL_EXPORT_CALL(Session_attach_buffer_c, true, trace_Session_attach_buffer, (rl_arg session, rl_arg buffer, rl_arg size), (session, buffer, size, &entry))

RL_WRAPPER trace_Buffer_detach(rl_arg buffer_addr, rl_arg size, struct rl_entry *entry) {
  int (*real)(rl_arg buffer_addr, rl_arg size) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(buffer_addr, size);
  rl_check_active(&call);
  rl_proceed(&call);
  rl_returned(&call, real(buffer_addr, size));
  return rl_end(&call);
}
RL_EXPORT_CALL(Buffer_detach, false, trace_Buffer_detach, (rl_arg buffer_addr, rl_arg size), (buffer_addr, size, &entry))
RL_EXPORT_CALL(Buffer_detach_c, true, trace_Buffer_detach, (rl_arg buffer_addr, rl_arg size), (buffer_addr, size, &entry))

RL_WRAPPER trace_Buffer_flush(struct rl_entry *entry) {
  int (*real)(void) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real();
  rl_check_active(&call);
  rl_proceed(&call);
  rl_returned(&call, real());
  return rl_end(&call);
}
RL_EXPORT_CALL(Buffer_flush, false, trace_Buffer_flush, (void), (&entry))

RL_WRAPPER trace_Buffer_iflush(rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_proceed(&call);
  if (rl_returned(&call, real(request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Buffer_iflush, false, trace_Buffer_iflush, (rl_arg request), (request, &entry))

RL_WRAPPER trace_Session_flush_buffer(rl_arg session, struct rl_entry *entry) {
  int (*real)(rl_arg session) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(session);
  rl_check_active(&call);
  rl_proceed(&call);
  rl_returned(&call, real(session));
  return rl_end(&call);
}
RL_EXPORT_CALL(Session_flush_buffer, false, trace_Session_flush_buffer, (rl_arg session), (session, &entry))

RL_WRAPPER trace_Session_iflush_buffer(rl_arg session, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg session, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(session, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_proceed(&call);
  if (rl_returned(&call, real(session, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Session_iflush_buffer, false, trace_Session_iflush_buffer, (rl_arg session, rl_arg request), (session, request, &entry))

RL_WRAPPER trace_Comm_flush_buffer(rl_arg comm, struct rl_entry *entry) {
  int (*real)(rl_arg comm) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(comm);
  rl_check_active(&call);
  rl_proceed(&call);
  rl_returned(&call, real(comm));
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_flush_buffer, false, trace_Comm_flush_buffer, (rl_arg comm), (comm, &entry))

RL_WRAPPER trace_Comm_iflush_buffer(rl_arg comm, rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg comm, rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(comm, request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_proceed(&call);
  if (rl_returned(&call, real(comm, request))) {
    rl_started(&call, request);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Comm_iflush_buffer, false, trace_Comm_iflush_buffer, (rl_arg comm, rl_arg request), (comm, request, &entry))
