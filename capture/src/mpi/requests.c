#include "mpi/requests.h"

#include "mpi/checks.h"
#include "mpi/communicators.h"
#include "mpi/messages.h"
#include "mpi/request_table.h"

#define MAX_NAMED_LEAKS 8

static uint64_t last_id;
bool rl_was_any_cancelled;

void rl_check_request(struct rl_call *call, rl_arg variable) {
  /* A request of unknown origin that MPI has once accepted shows that the program makes them out of sight. */
  static enum rl_life unknown_requests;
  rl_handle handle = rl_handle_at(variable, 0);
  if (handle == rl_mpi.constants[RL_REQUEST_NULL]) rl_forbid(call, "the request is MPI_REQUEST_NULL");
  else if (unknown_requests != RL_ALIVE && rl_doubt(call, "a request was completed before, or was never started"))
    call->fault.doubted = &unknown_requests;
}

uint64_t rl_new_request_id(void) {
  rl_acquire(&rl_request_lock);
  uint64_t id = ++last_id;
  rl_release(&rl_request_lock);
  return id;
}

static uint64_t add(struct rl_call *call, rl_arg variable, bool is_persistent) {
  rl_acquire(&rl_request_lock);
  uint64_t id = is_persistent ? 0 : ++last_id;
  struct rl_request *request = rl_request_add(variable);
  if (request) {
    request->id = id;
    request->is_persistent = is_persistent;
    request->operation = call->operation;
    request->maker = call->span.name;
    request->made_ns = call->span.start_ns;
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
    struct rl_request *request = rl_request_take(rl_variable_at(requests, (size_t)i));
    if (request) {
      if (request->is_persistent && !request->id) {
        request->id = ++last_id;
        started = *request;
      } else {
        rl_doubt(call, request->is_persistent ? "the request is active already" : "the request is not a persistent one");
      }
      rl_request_put_back(request);
    }
    rl_release(&rl_request_lock);
    if (!request) rl_check_request(call, rl_variable_at(requests, (size_t)i));
    if (!started.id) continue;
    rl_put_operation(call->log, &started.operation);
    rl_put_record(call->log, RL_REQUEST, started.id);
  }
}

void rl_will_cancel(struct rl_call *call, rl_arg request_pointer) {
  RL_STORE(rl_was_any_cancelled, true);
  if (!request_pointer) return;
  rl_acquire(&rl_request_lock);
  struct rl_request *request = rl_request_take(request_pointer);
  uint64_t id = request ? request->id : 0;
  if (request) {
    request->was_asked_to_cancel = true;
    rl_request_put_back(request);
  }
  rl_release(&rl_request_lock);
  if (!request) rl_check_request(call, request_pointer);
  if (id) rl_note_number(call, "request", (int64_t)id);
}

void rl_will_free_request(struct rl_call *call, rl_arg request_pointer) {
  if (!request_pointer) return;
  rl_acquire(&rl_request_lock);
  struct rl_request *request = rl_request_take(request_pointer), freed = request ? *request : (struct rl_request){0};
  if (request) rl_request_discard(request);
  rl_release(&rl_request_lock);
  if (!request) rl_check_request(call, request_pointer);
  if (freed.id) rl_put_record(call->log, RL_RELEASED, freed.id);
  /* No status will ever say whether the cancellation came in time. */
  if (freed.id && freed.was_asked_to_cancel) rl_put_tag(call->log, RL_MAYBE_CANCELLED);
}

void rl_excuse_requests(int count, rl_arg requests) {
  rl_acquire(&rl_request_lock);
  for (int i = 0; requests && i < count; i++) {
    struct rl_request *request = rl_request_take(rl_variable_at(requests, (size_t)i));
    if (!request) continue;
    request->may_have_ended = true;
    rl_request_put_back(request);
  }
  rl_release(&rl_request_lock);
}

struct leaks {
  struct rl_call *call;
  uint64_t count;
};

static void note_leak(const struct rl_request *request, void *data) {
  struct leaks *leaks = data;
  struct rl_log *log = leaks->call->log;
  if (request->may_have_ended || leaks->count++ >= MAX_NAMED_LEAKS) return;
  rl_put_record(log, RL_LEAKED_REQUEST, rl_name_id(log, request->maker));
  rl_put(log, leaks->call->span.start_ns > request->made_ns ? leaks->call->span.start_ns - request->made_ns : 0);
}

void rl_note_leaked_requests(struct rl_call *call) {
  struct leaks leaks = {call, 0};
  rl_acquire(&rl_request_lock);
  rl_request_each(note_leak, &leaks);
  rl_release(&rl_request_lock);
  if (leaks.count) rl_note_number(call, "leaked requests", (int64_t)leaks.count);
}
