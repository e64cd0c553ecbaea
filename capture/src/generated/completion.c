/* Generated from capture/generator by `npm run generate -w capture`. Do not edit. */
#include "mpi/wrapper.h"

RL_WRAPPER trace_Wait(rl_arg request, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg request, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_excuse_requests(1, request);
    int error = real(request, status);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_check_status(&call, status);
  rl_await(&call, 1, request);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(request, status))) {
    rl_completed_all(&call, request, 0, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Wait, false, trace_Wait, (rl_arg request, rl_arg status), (request, status, &entry))

RL_WRAPPER trace_Waitall(rl_arg count, rl_arg array_of_requests, rl_arg array_of_statuses, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_requests, rl_arg array_of_statuses) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_excuse_requests((int)count, array_of_requests);
    int error = real(count, array_of_requests, array_of_statuses);
    return error;
  }
  rl_check_active(&call);
  rl_check_count(&call, "count", rl_count(&call, count));
  rl_await(&call, (int)count, array_of_requests);
  array_of_statuses = rl_statuses(&call, array_of_statuses, (int)count);
  rl_proceed(&call);
  if (rl_returned(&call, real(count, array_of_requests, array_of_statuses))) {
    rl_completed_all(&call, array_of_requests, 0, array_of_statuses);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Waitall, false, trace_Waitall, (rl_arg count, rl_arg array_of_requests, rl_arg array_of_statuses), (count, array_of_requests, array_of_statuses, &entry))

RL_WRAPPER trace_Waitany(rl_arg count, rl_arg array_of_requests, rl_arg index, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_requests, rl_arg index, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_excuse_requests((int)count, array_of_requests);
    int error = real(count, array_of_requests, index, status);
    return error;
  }
  rl_check_active(&call);
  rl_check_status(&call, status);
  rl_check_count(&call, "count", rl_count(&call, count));
  rl_check_pointer(&call, "index", index);
  rl_await(&call, (int)count, array_of_requests);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(count, array_of_requests, index, status))) {
    rl_completed_any(&call, array_of_requests, 0, index, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Waitany, false, trace_Waitany, (rl_arg count, rl_arg array_of_requests, rl_arg index, rl_arg status), (count, array_of_requests, index, status, &entry))

RL_WRAPPER trace_Waitsome(rl_arg incount, rl_arg array_of_requests, rl_arg outcount, rl_arg array_of_indices, rl_arg array_of_statuses, struct rl_entry *entry) {
  int (*real)(rl_arg incount, rl_arg array_of_requests, rl_arg outcount, rl_arg array_of_indices, rl_arg array_of_statuses) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_excuse_requests((int)incount, array_of_requests);
    int error = real(incount, array_of_requests, outcount, array_of_indices, array_of_statuses);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "outcount", outcount);
  rl_check_count(&call, "incount", rl_count(&call, incount));
  rl_await(&call, (int)incount, array_of_requests);
  array_of_statuses = rl_statuses(&call, array_of_statuses, (int)incount);
  rl_proceed(&call);
  if (rl_returned(&call, real(incount, array_of_requests, outcount, array_of_indices, array_of_statuses))) {
    rl_completed_some(&call, array_of_requests, outcount, array_of_indices, array_of_statuses);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Waitsome, false, trace_Waitsome, (rl_arg incount, rl_arg array_of_requests, rl_arg outcount, rl_arg array_of_indices, rl_arg array_of_statuses), (incount, array_of_requests, outcount, array_of_indices, array_of_statuses, &entry))

RL_WRAPPER trace_Test(rl_arg request, rl_arg flag, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg request, rl_arg flag, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_excuse_requests(1, request);
    int error = real(request, flag, status);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_check_pointer(&call, "flag", flag);
  rl_check_status(&call, status);
  rl_poll(&call, 1, request);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(request, flag, status))) {
    rl_completed_all(&call, request, flag, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Test, false, trace_Test, (rl_arg request, rl_arg flag, rl_arg status), (request, flag, status, &entry))

RL_WRAPPER trace_Testall(rl_arg count, rl_arg array_of_requests, rl_arg flag, rl_arg array_of_statuses, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_requests, rl_arg flag, rl_arg array_of_statuses) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_excuse_requests((int)count, array_of_requests);
    int error = real(count, array_of_requests, flag, array_of_statuses);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "flag", flag);
  rl_check_count(&call, "count", rl_count(&call, count));
  rl_poll(&call, (int)count, array_of_requests);
  array_of_statuses = rl_statuses(&call, array_of_statuses, (int)count);
  rl_proceed(&call);
  if (rl_returned(&call, real(count, array_of_requests, flag, array_of_statuses))) {
    rl_completed_all(&call, array_of_requests, flag, array_of_statuses);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Testall, false, trace_Testall, (rl_arg count, rl_arg array_of_requests, rl_arg flag, rl_arg array_of_statuses), (count, array_of_requests, flag, array_of_statuses, &entry))

RL_WRAPPER trace_Testany(rl_arg count, rl_arg array_of_requests, rl_arg index, rl_arg flag, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_requests, rl_arg index, rl_arg flag, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_excuse_requests((int)count, array_of_requests);
    int error = real(count, array_of_requests, index, flag, status);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "flag", flag);
  rl_check_status(&call, status);
  rl_check_count(&call, "count", rl_count(&call, count));
  rl_check_pointer(&call, "index", index);
  rl_poll(&call, (int)count, array_of_requests);
  status = rl_statuses(&call, status, 1);
  rl_proceed(&call);
  if (rl_returned(&call, real(count, array_of_requests, index, flag, status))) {
    rl_completed_any(&call, array_of_requests, flag, index, status);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Testany, false, trace_Testany, (rl_arg count, rl_arg array_of_requests, rl_arg index, rl_arg flag, rl_arg status), (count, array_of_requests, index, flag, status, &entry))

RL_WRAPPER trace_Testsome(rl_arg incount, rl_arg array_of_requests, rl_arg outcount, rl_arg array_of_indices, rl_arg array_of_statuses, struct rl_entry *entry) {
  int (*real)(rl_arg incount, rl_arg array_of_requests, rl_arg outcount, rl_arg array_of_indices, rl_arg array_of_statuses) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_excuse_requests((int)incount, array_of_requests);
    int error = real(incount, array_of_requests, outcount, array_of_indices, array_of_statuses);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "outcount", outcount);
  rl_check_count(&call, "incount", rl_count(&call, incount));
  rl_poll(&call, (int)incount, array_of_requests);
  array_of_statuses = rl_statuses(&call, array_of_statuses, (int)incount);
  rl_proceed(&call);
  if (rl_returned(&call, real(incount, array_of_requests, outcount, array_of_indices, array_of_statuses))) {
    rl_completed_some(&call, array_of_requests, outcount, array_of_indices, array_of_statuses);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Testsome, false, trace_Testsome, (rl_arg incount, rl_arg array_of_requests, rl_arg outcount, rl_arg array_of_indices, rl_arg array_of_statuses), (incount, array_of_requests, outcount, array_of_indices, array_of_statuses, &entry))

RL_WRAPPER trace_Start(rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_start(&call, 1, request);
  rl_proceed(&call);
  rl_returned(&call, real(request));
  return rl_end(&call);
}
RL_EXPORT_CALL(Start, false, trace_Start, (rl_arg request), (request, &entry))

RL_WRAPPER trace_Startall(rl_arg count, rl_arg array_of_requests, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_requests) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(count, array_of_requests);
  rl_check_active(&call);
  rl_start(&call, (int)count, array_of_requests);
  rl_proceed(&call);
  rl_returned(&call, real(count, array_of_requests));
  return rl_end(&call);
}
RL_EXPORT_CALL(Startall, false, trace_Startall, (rl_arg count, rl_arg array_of_requests), (count, array_of_requests, &entry))

RL_WRAPPER trace_Cancel(rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(request);
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_will_cancel(&call, request);
  rl_proceed(&call);
  rl_returned(&call, real(request));
  return rl_end(&call);
}
RL_EXPORT_CALL(Cancel, false, trace_Cancel, (rl_arg request), (request, &entry))

RL_WRAPPER trace_Request_free(rl_arg request, struct rl_entry *entry) {
  int (*real)(rl_arg request) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) {
    if (rl_mpi.abi) rl_excuse_requests(1, request);
    int error = real(request);
    return error;
  }
  rl_check_active(&call);
  rl_check_pointer(&call, "request", request);
  rl_will_free_request(&call, request);
  rl_proceed(&call);
  rl_returned(&call, real(request));
  return rl_end(&call);
}
RL_EXPORT_CALL(Request_free, false, trace_Request_free, (rl_arg request), (request, &entry))

RL_WRAPPER trace_Request_get_status(rl_arg request, rl_arg flag, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg request, rl_arg flag, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(request, flag, status);
  rl_check_active(&call);
  rl_check_pointer(&call, "flag", flag);
  rl_check_status(&call, status);
  rl_proceed(&call);
  if (rl_returned(&call, real(request, flag, status))) {
    rl_note_query(&call);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Request_get_status, false, trace_Request_get_status, (rl_arg request, rl_arg flag, rl_arg status), (request, flag, status, &entry))

RL_WRAPPER trace_Request_get_status_all(rl_arg count, rl_arg array_of_requests, rl_arg flag, rl_arg array_of_statuses, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_requests, rl_arg flag, rl_arg array_of_statuses) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(count, array_of_requests, flag, array_of_statuses);
  rl_check_active(&call);
  rl_check_pointer(&call, "flag", flag);
  rl_proceed(&call);
  if (rl_returned(&call, real(count, array_of_requests, flag, array_of_statuses))) {
    rl_note_query(&call);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Request_get_status_all, false, trace_Request_get_status_all, (rl_arg count, rl_arg array_of_requests, rl_arg flag, rl_arg array_of_statuses), (count, array_of_requests, flag, array_of_statuses, &entry))

RL_WRAPPER trace_Request_get_status_any(rl_arg count, rl_arg array_of_requests, rl_arg index, rl_arg flag, rl_arg status, struct rl_entry *entry) {
  int (*real)(rl_arg count, rl_arg array_of_requests, rl_arg index, rl_arg flag, rl_arg status) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(count, array_of_requests, index, flag, status);
  rl_check_active(&call);
  rl_check_pointer(&call, "flag", flag);
  rl_check_status(&call, status);
  rl_proceed(&call);
  if (rl_returned(&call, real(count, array_of_requests, index, flag, status))) {
    rl_note_query(&call);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Request_get_status_any, false, trace_Request_get_status_any, (rl_arg count, rl_arg array_of_requests, rl_arg index, rl_arg flag, rl_arg status), (count, array_of_requests, index, flag, status, &entry))

RL_WRAPPER trace_Request_get_status_some(rl_arg incount, rl_arg array_of_requests, rl_arg outcount, rl_arg array_of_indices, rl_arg array_of_statuses, struct rl_entry *entry) {
  int (*real)(rl_arg incount, rl_arg array_of_requests, rl_arg outcount, rl_arg array_of_indices, rl_arg array_of_statuses) = rl_real(entry);
  struct rl_call call;
  if (!rl_begin(&call, entry)) return real(incount, array_of_requests, outcount, array_of_indices, array_of_statuses);
  rl_check_active(&call);
  rl_check_pointer(&call, "outcount", outcount);
  rl_proceed(&call);
  if (rl_returned(&call, real(incount, array_of_requests, outcount, array_of_indices, array_of_statuses))) {
    rl_note_query(&call);
  }
  return rl_end(&call);
}
RL_EXPORT_CALL(Request_get_status_some, false, trace_Request_get_status_some, (rl_arg incount, rl_arg array_of_requests, rl_arg outcount, rl_arg array_of_indices, rl_arg array_of_statuses), (incount, array_of_requests, outcount, array_of_indices, array_of_statuses, &entry))
