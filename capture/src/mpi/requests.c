#include "mpi/requests.h"

#include <stdlib.h>

#include "mpi/communicators.h"
#include "mpi/messages.h"
#include "mpi/request_table.h"

static uint64_t last_id;
static bool was_any_cancelled;

static rl_arg variable_at(rl_arg requests, size_t index) { return requests + index * rl_mpi.abi->handle_bytes; }

static uint64_t add(struct rl_call *call, rl_arg variable, bool is_persistent) {
  rl_acquire(&rl_request_lock);
  uint64_t id = is_persistent ? 0 : ++last_id;
  struct rl_request *request = rl_request_add(variable);
  if (request) {
    request->id = id;
    request->is_persistent = is_persistent;
    request->operation = call->operation;
  }
  rl_release(&rl_request_lock);
  return id;
}

void rl_started(struct rl_call *call, rl_arg request_pointer) {
  if (call->result == 0) rl_put_record(call->log, RL_REQUEST, add(call, request_pointer, false));
}

void rl_made_persistent(struct rl_call *call, rl_arg request_pointer) {
  if (call->result != 0) return;
  if (call->operation.tag == RL_COLLECTIVE) call->operation.comm = rl_duplicate_id(call);
  add(call, request_pointer, true);
}

void rl_start(struct rl_call *call, int count, rl_arg requests) {
  for (int i = 0; requests && i < count; i++) {
    struct rl_request started = {0};
    rl_acquire(&rl_request_lock);
    struct rl_request *request = rl_request_take(variable_at(requests, (size_t)i));
    if (request) {
      if (request->is_persistent && !request->id) {
        request->id = ++last_id;
        started = *request;
      }
      rl_request_put_back(request);
    }
    rl_release(&rl_request_lock);
    if (!started.id) continue;
    rl_put_operation(call->log, &started.operation);
    rl_put_record(call->log, RL_REQUEST, started.id);
  }
}

void rl_will_cancel(struct rl_call *call, rl_arg request_pointer) {
  RL_STORE(was_any_cancelled, true);
  if (!request_pointer) return;
  rl_acquire(&rl_request_lock);
  struct rl_request *request = rl_request_take(request_pointer);
  uint64_t id = request ? request->id : 0;
  if (request) {
    request->was_asked_to_cancel = true;
    rl_request_put_back(request);
  }
  rl_release(&rl_request_lock);
  if (id) rl_note_number(call, "request", (int64_t)id);
}

void rl_will_free_request(struct rl_call *call, rl_arg request_pointer) {
  if (!request_pointer) return;
  rl_acquire(&rl_request_lock);
  struct rl_request *request = rl_request_take(request_pointer), freed = request ? *request : (struct rl_request){0};
  if (request) rl_request_discard(request);
  rl_release(&rl_request_lock);
  /* Cancel, then free, is how programs withdraw a receive that nothing will match. */
  bool is_withdrawn = freed.was_asked_to_cancel && freed.operation.tag == RL_RECEIVE;
  if (freed.id) rl_put_record(call->log, is_withdrawn ? RL_CANCELLED : RL_RELEASED, freed.id);
}

void rl_await(struct rl_call *call, int count, rl_arg requests) {
  if (count <= 0 || !requests) return;
  call->requests = call->few_requests;
  if ((size_t)count > RL_COUNT_OF(call->few_requests))
    call->requests = call->allocated_requests = malloc((size_t)count * sizeof *call->requests);
  if (!call->requests) return;
  call->request_count = (size_t)count;
  rl_acquire(&rl_request_lock);
  for (size_t i = 0; i < call->request_count; i++) call->requests[i] = rl_request_take(variable_at(requests, i));
  rl_release(&rl_request_lock);
  for (size_t i = 0; i < call->request_count; i++)
    if (call->requests[i] && call->requests[i]->id) rl_put_record(call->log, RL_AWAIT, call->requests[i]->id);
}

static bool is_cancelled(rl_arg status) {
  int flag = 0;
  if (!RL_LOAD(was_any_cancelled) || !status || status == rl_mpi.abi->status_ignore) return false;
  return rl_mpi.Test_cancelled((void *)status, &flag) == 0 && flag;
}

static void complete(struct rl_call *call, int index, rl_arg status, int error) {
  struct rl_request *request = index >= 0 && (size_t)index < call->request_count ? call->requests[index] : NULL;
  if (!request || !request->id) return;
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
  int error_class = 0;
  if (call->result == 0 || !statuses || statuses == rl_mpi.abi->status_ignore) return false;
  return rl_mpi.Error_class(call->result, &error_class) == 0 && error_class == rl_mpi.abi->error_in_status;
}

static int error_at(rl_arg statuses, int index) { return *(int *)(status_at(statuses, index) + rl_mpi.abi->error_offset); }

static bool is_gone(rl_arg requests, size_t index) {
  return rl_handle_at(requests, index) == rl_mpi.constants[RL_REQUEST_NULL];
}

/* In reverse, so that requests with one handle keep their order. */
static void put_back(struct rl_call *call, rl_arg requests) {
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
  if (flag) rl_note_flag(call, flag);
  if (!call->is_failed_poll && rl_took_message(call->result)) complete(call, *(int *)index, status, call->result);
  put_back(call, requests);
}

void rl_completed_some(struct rl_call *call, rl_arg requests, rl_arg count, rl_arg indices, rl_arg statuses) {
  bool has_errors = has_errors_in_statuses(call, statuses);
  int done = call->result == 0 || has_errors ? *(int *)count : 0;
  call->is_failed_poll = call->result == 0 && done == 0;
  for (int i = 0; i < done; i++)
    complete(call, ((int *)indices)[i], status_at(statuses, i), has_errors ? error_at(statuses, i) : 0);
  put_back(call, requests);
}
