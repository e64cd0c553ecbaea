/* What is wrong with a call. A fault is put on file before the call is made, since MPI may end the job over it, and
   the call is made all the same. Readers believe a suspected fault only if the call then fails, or dies. */
#pragma once
#include "mpi/handles.h"

struct rl_call;

/* The first fault that was found. */
struct rl_fault {
  bool is_certain;
  /* The life of a handle that MPI may yet accept, since it was made out of sight. Success makes it alive. */
  enum rl_life *doubted;
  int request_error; /* of the first request that failed */
  char text[160];
};

static inline void rl_clear_fault(struct rl_fault *fault) {
  fault->text[0] = 0;
  fault->doubted = NULL;
  fault->request_error = 0;
}

/* For what the standard forbids. The text is a clause, such as "count is -1". */
__attribute__((cold, format(printf, 2, 3))) void rl_forbid(struct rl_call *call, const char *format, ...);

/* For what is wrong unless the program has done something out of sight. False if the call has a fault already. */
__attribute__((cold, format(printf, 2, 3))) bool rl_doubt(struct rl_call *call, const char *format, ...);

void rl_put_fault(struct rl_call *call);

/* After a call that failed. */
void rl_put_error(struct rl_call *call);

/* Of a code that MPI has returned; -1 when MPI cannot be asked. */
int rl_error_class(int code);
