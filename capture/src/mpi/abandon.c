/* An MPI call that the program left through its error handler, or from a signal handler. Nothing says how far it got. */
#include "mpi/request_table.h"
#include "mpi/requests.h"

void rl_abandon(struct rl_span *span, struct rl_log *log) {
  struct rl_call *call = (struct rl_call *)span;
  if (!call->is_inside) return;
  /* A receive whose message was too long has taken it. */
  if (call->operation.tag == RL_RECEIVE && !call->fault.text[0]) {
    uint64_t id = rl_new_request_id();
    rl_put_record(log, RL_REQUEST, id);
    rl_put_record(log, RL_RELEASED, id);
    rl_put_tag(log, RL_MAYBE_CANCELLED);
  }
  rl_acquire(&rl_request_lock);
  for (size_t i = call->request_count; i-- > 0;) {
    struct rl_request *request = call->requests[i];
    if (!request) continue;
    /* The program may wait for it again. */
    request->may_have_ended = true;
    bool is_gone = rl_handle_at(call->request_array, i) == rl_mpi.constants[RL_REQUEST_NULL];
    if (is_gone && request->id) rl_put_record(log, RL_RELEASED, request->id);
    if (is_gone) rl_request_discard(request);
    else rl_request_put_back(request);
  }
  rl_release(&rl_request_lock);
}
