#include "mpi/faults.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "mpi/call.h"

static bool set_fault(struct rl_fault *fault, bool is_certain, const char *format, va_list arguments) {
  if (fault->text[0] && (fault->is_certain || !is_certain)) return false;
  fault->is_certain = is_certain;
  vsnprintf(fault->text, sizeof fault->text, format, arguments);
  return true;
}

void rl_forbid(struct rl_call *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set_fault(&call->fault, true, format, arguments);
  va_end(arguments);
}

bool rl_doubt(struct rl_call *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  bool is_first = set_fault(&call->fault, false, format, arguments);
  va_end(arguments);
  return is_first;
}

void rl_put_fault(struct rl_call *call) {
  /* It may define a name, which must not be folded away. */
  call->span.entry = NULL;
  rl_put_text_record(call->log, RL_TEXT, call->fault.is_certain ? "forbidden" : "suspected", call->fault.text);
}

int rl_error_class(int code) {
  int error_class = -1;
  if (rl_mpi.is_active) rl_mpi.Error_class(code, &error_class);
  return error_class;
}

static void name_class(char *text, size_t size, int error_class) {
  const char *name = rl_mpi.abi->error_classes;
  for (int skipped = 1; name && skipped < error_class; skipped++)
    if ((name = strchr(name, ' '))) name++;
  if (error_class <= 0) snprintf(text, size, "an error");
  else if (!name || *name == '-') snprintf(text, size, "error class %d", error_class);
  else snprintf(text, size, "MPI_ERR_%.*s", (int)strcspn(name, " "), name);
}

void rl_put_error(struct rl_call *call) {
  char name[48];
  int error_class = rl_error_class(call->result);
  if (error_class == rl_mpi.abi->error_in_status && call->fault.request_error)
    error_class = rl_error_class(call->fault.request_error);
  name_class(name, sizeof name, error_class);
  rl_put_text_record(call->log, RL_TEXT, "returned", name);
  /* A failed call counts as not made. But a collective that finds the members' sizes to differ has taken part. */
  bool has_data = call->operation.tag == RL_COLLECTIVE && call->operation.contents.name && !call->fault.text[0];
  if (has_data && (error_class == rl_mpi.abi->error_truncate || error_class == rl_mpi.abi->error_other)) return;
  rl_put_record(call->log, RL_FAILED, (uint32_t)call->result);
}
