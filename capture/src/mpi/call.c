#include "mpi/call.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "mpi/tools.h"
#include "stacks/call_stack.h"

/* Reached only where the system forbids exports.c to hide the functions that the MPI lacks. */
static int missing_function(void) {
  rl_warn("the program called an MPI function that its MPI library does not have");
  return rl_mpi.abi ? rl_mpi.abi->error_other : 1;
}

void *rl_resolve(struct rl_entry *entry) {
  int saved_errno = errno;
  const char *plain = entry->symbol + (entry->symbol[0] == 'P');
  char profiled[80];
  snprintf(profiled, sizeof profiled, "P%s", plain);
  /* MPI_x goes to the next MPI_x, so that another profiling library still sees the call. */
  void *real = rl_mpi_symbol(entry->symbol);
  if (!real) real = rl_mpi_symbol(profiled);
  if (!real) real = (void *)missing_function;
  if (rl_mpi.abi) rl_file_open(true);
  RL_STORE(entry->name, rl_intern(plain));
  RL_STORE(entry->real, real);
  errno = saved_errno;
  return real;
}

bool rl_begin_from(struct rl_call *call, const struct rl_entry *entry, const struct rl_registers *caller) {
  if (rl_depth || !rl_mpi.abi) return false;
  call->is_inside = false;
  rl_span_open(&call->span, rl_abandon);
  call->log = rl_log_begin();
  if (RL_UNLIKELY(!call->log)) {
    rl_span_close();
    rl_file_open(false);
    rl_file_count_dropped();
    return false;
  }
  call->error_number = call->log->error_number;
  call->saved_errno = *call->error_number;
  call->is_large = entry->is_large;
  call->is_failed_poll = false;
  call->operation.tag = 0;
  call->operation.contents = (struct rl_contents){0};
  rl_clear_fault(&call->fault);
  call->request_count = 0;
  call->allocated_requests = call->allocated_statuses = NULL;
  call->span.name = RL_LOAD(entry->name);
  call->span.stack = rl_stack_of_call(call->log, caller);
  call->span.start_ns = rl_event_ns();
  if (RL_UNLIKELY(call->span.start_ns >= RL_LOAD(rl_next_queue_sample_ns)))
    rl_sample_queues(call->log, call->span.start_ns);
  rl_span_enter(call->log, &call->span, RL_ENTER_MPI);
  return true;
}

void rl_commit_entry(struct rl_call *call) {
  if (RL_UNLIKELY(call->fault.text[0])) rl_put_fault(call);
  rl_log_commit(call->log);
  call->is_inside = true;
  *call->error_number = call->saved_errno;
}

bool rl_returned(struct rl_call *call, int result) {
  call->is_inside = false;
  call->span.end_ns = rl_event_ns();
  call->saved_errno = *call->error_number;
  call->result = result;
  call->log = rl_span_is_open(&call->span) ? rl_log_begin() : NULL;
  return call->log != NULL;
}

int rl_end(struct rl_call *call) {
  struct rl_log *log = call->log;
  if (log) {
    if (RL_UNLIKELY(call->result != 0)) rl_put_error(call);
    else if (RL_UNLIKELY(call->fault.doubted)) *call->fault.doubted = RL_ALIVE;
    if (call->is_failed_poll) rl_span_leave_folded(log, &call->span, NULL, 0);
    else rl_span_leave(log, &call->span);
    rl_log_commit(log);
  }
  if (RL_UNLIKELY(call->allocated_requests || call->allocated_statuses)) {
    free(call->allocated_requests);
    free(call->allocated_statuses);
  }
  rl_span_close();
  *call->error_number = call->saved_errno;
  return call->result;
}

void rl_note_number(struct rl_call *call, const char *key, int64_t value) {
  rl_put_record(call->log, RL_NUMBER, rl_name_id(call->log, rl_intern(key)));
  rl_put_signed(call->log, value);
}

void rl_note_numbers(struct rl_call *call, const char *key, int count, rl_arg ints) {
  char text[512] = "";
  size_t length = 0;
  int shown = 0;
  for (; ints && shown < count && length < sizeof text - 20; shown++)
    length += (size_t)snprintf(text + length, sizeof text - length, "%s%d", shown ? ", " : "", ((const int *)ints)[shown]);
  if (ints && shown < count) snprintf(text + length, sizeof text - length, ", ...");
  rl_put_text_record(call->log, RL_TEXT, key, text);
}

void rl_note_text(struct rl_call *call, const char *key, rl_arg text) {
  if (text) rl_put_text_record(call->log, RL_TEXT, key, (const char *)text);
}
