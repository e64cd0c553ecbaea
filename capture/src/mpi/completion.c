#include "mpi/completion.h"

#include <stdlib.h>

#include "mpi/checks.h"
#include "mpi/messages.h"
#include "mpi/request_table.h"
#include "mpi/requests.h"

static bool is_gone(rl_arg requests, size_t index) {
  return rl_handle_at(requests, index) == rl_mpi.constants[RL_REQUEST_NULL];
}

void rl_poll(struct rl_call *call, int count, rl_arg requests) {
  call->awaited.start = NULL;
  call->is_test = true;
  if (count > 0) rl_check_pointer(call, "the pointer to the requests", requests);
  if (count <= 0 || !requests) return;
  call->requests = call->few_requests;
  if ((size_t)count > RL_COUNT_OF(call->few_requests))
    call->requests = call->allocated_requests = malloc((size_t)count * sizeof *call->requests);
  if (!call->requests) return;
  call->request_count = (size_t)count;
  call->request_array = requests;
  rl_acquire(&rl_request_lock);
  for (size_t i = 0; i < call->request_count; i++) call->requests[i] = rl_request_take(rl_variable_at(requests, i));
  rl_release(&rl_request_lock);
  for (size_t i = 0; i < call->request_count; i++)
    if (!call->requests[i] && !is_gone(requests, i)) rl_check_request(call, rl_variable_at(requests, i));
}

void rl_await(struct rl_call *call, int count, rl_arg requests) {
  struct rl_log *log = call->log;
  rl_poll(call, count, requests);
  call->is_test = false;
  for (size_t i = 0; i < call->request_count; i++) {
    if (!call->requests[i] || !call->requests[i]->id) continue;
    rl_put_tag(log, RL_AWAIT);
    /* Only the part in the current chunk can be withdrawn. Chunks grow, so that soon is all of it. */
    if (!call->awaited.start || call->awaited.chunk_count != log->chunk_count)
      call->awaited = (__typeof__(call->awaited)){log->cursor - 1, log->last_request, log->chunk_count, NULL};
    rl_put_request(log, call->requests[i]->id);
  }
  call->awaited.end = log->cursor;
}

/* The list tells what a call that never returns waits for. Kept, it would make MPI_Waitany's trace quadratic. */
static void withdraw_awaited(struct rl_call *call) {
  struct rl_log *log = call->log;
  uint8_t *start = call->awaited.start;
  if (!start || log->cursor != call->awaited.end || log->chunk_count != call->awaited.chunk_count || !log->chunk.bytes) return;
  rl_log_withdraw(log, start);
  log->last_request = call->awaited.request_before;
}

static bool is_cancelled(rl_arg status) {
  int flag = 0;
  if (!RL_LOAD(rl_was_any_cancelled) || !status || status == rl_mpi.abi->status_ignore) return false;
  return rl_mpi.Test_cancelled((void *)status, &flag) == 0 && flag;
}

static void complete(struct rl_call *call, int index, rl_arg status, int error) {
  struct rl_request *request = index >= 0 && (size_t)index < call->request_count ? call->requests[index] : NULL;
  if (!request || !request->id) return;
  if (error != 0 && !call->fault.request_error) call->fault.request_error = error;
  const struct rl_operation *posted = &request->operation;
  bool has_wildcard = posted->peer == RL_ANY || posted->message_tag == RL_ANY;
  if (!rl_took_message(error) || (posted->tag == RL_RECEIVE && posted->lacks_status && has_wildcard)) {
    rl_put_record(call->log, RL_RELEASED, request->id);
  } else if (is_cancelled(status)) {
    rl_put_record(call->log, RL_CANCELLED, request->id);
  } else if (request->operation.tag == RL_RECEIVE) {
    rl_put_record(call->log, RL_RECEIVED, request->id);
    rl_put(call->log, request->operation.comm);
    rl_put_status(call->log, &request->operation, status);
  } else {
    rl_put_record(call->log, RL_COMPLETED, request->id);
  }
  request->id = 0;
  request->was_asked_to_cancel = false;
}

static rl_arg status_at(rl_arg statuses, int index) {
  return statuses == rl_mpi.abi->status_ignore ? statuses : statuses + (size_t)index * rl_mpi.abi->status_bytes;
}

static bool has_errors_in_statuses(const struct rl_call *call, rl_arg statuses) {
  if (call->result == 0 || !statuses || statuses == rl_mpi.abi->status_ignore) return false;
  return rl_error_class(call->result) == rl_mpi.abi->error_in_status;
}

static int error_at(rl_arg statuses, int index) { return *(int *)(status_at(statuses, index) + rl_mpi.abi->error_offset); }

/* In reverse, so that requests with one handle keep their order. */
static void put_back(struct rl_call *call, rl_arg requests) {
  /* A test that finds only null or inactive requests has done no more than one that fails. */
  if (call->is_test && call->result == 0 && !call->log->batch) call->is_failed_poll = true;
  for (size_t i = 0; call->result != 0 && i < call->request_count; i++)
    if (is_gone(requests, i)) complete(call, (int)i, 0, rl_mpi.abi->error_other);
  rl_acquire(&rl_request_lock);
  for (size_t i = call->request_count; i-- > 0;) {
    struct rl_request *request = call->requests[i];
    if (request && is_gone(requests, i)) rl_request_discard(request);
    else if (request) rl_request_put_back(request);
  }
  rl_release(&rl_request_lock);
}

void rl_completed_all(struct rl_call *call, rl_arg requests, rl_arg flag, rl_arg statuses) {
  withdraw_awaited(call);
  if (flag) rl_note_flag(call, flag);
  bool has_errors = has_errors_in_statuses(call, statuses);
  for (int i = 0; !call->is_failed_poll && (size_t)i < call->request_count; i++) {
    int error = has_errors ? error_at(statuses, i) : call->result;
    bool is_done = call->result == 0 || is_gone(requests, (size_t)i) || (!flag && rl_took_message(error));
    if (is_done) complete(call, i, status_at(statuses, i), error);
  }
  put_back(call, requests);
}

void rl_completed_any(struct rl_call *call, rl_arg requests, rl_arg flag, rl_arg index, rl_arg status) {
  withdraw_awaited(call);
  if (flag) rl_note_flag(call, flag);
  if (!call->is_failed_poll && rl_took_message(call->result)) complete(call, *(int *)index, status, call->result);
  put_back(call, requests);
}

void rl_completed_some(struct rl_call *call, rl_arg requests, rl_arg count, rl_arg indices, rl_arg statuses) {
  withdraw_awaited(call);
  bool has_errors = has_errors_in_statuses(call, statuses);
  int done = call->result == 0 || has_errors ? *(int *)count : 0;
  for (int i = 0; i < done; i++)
    complete(call, ((int *)indices)[i], status_at(statuses, i), has_errors ? error_at(statuses, i) : 0);
  put_back(call, requests);
}
