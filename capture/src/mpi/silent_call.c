/* Local calls are too many and too short to be worth recording, but a job can die in one, and some of them make or
   free the handles that other calls use. */
#include "mpi/call.h"

bool rl_begin_silently(struct rl_call *call, const struct rl_entry *entry) {
  if (rl_depth || !rl_mpi.abi) return false;
  call->silent_entry = entry;
  call->is_large = entry->is_large;
  rl_clear_fault(&call->fault);
  return true;
}

static void start_recording(struct rl_call *call) {
  struct rl_fault fault = call->fault;
  if (!rl_begin(call, call->silent_entry)) return;
  call->silent_entry = NULL;
  call->fault = fault;
  rl_commit_entry(call);
}

void rl_record_if_faulty(struct rl_call *call) {
  if (RL_UNLIKELY(call->fault.text[0])) start_recording(call);
}

int rl_end_silently(struct rl_call *call, int result) {
  if (RL_UNLIKELY(result != 0) && call->silent_entry) start_recording(call);
  if (call->silent_entry) return result;
  rl_returned(call, result);
  return rl_end(call);
}
