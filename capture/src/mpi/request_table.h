/* The live requests, by handle. One handle can stand for many: MPI libraries return the same one for every send that
   completed at once. A request is taken out while a call works on it, since MPI may hand its handle to another
   thread before that call has returned. */
#pragma once
#include "mpi/call.h"

struct rl_request {
  struct rl_request *next;
  rl_handle handle;
  rl_arg variable; /* where the program keeps the handle */
  uint64_t id;     /* 0 for a persistent request that is not started */
  bool is_persistent, was_asked_to_cancel, may_have_ended;
  const struct rl_name *maker; /* the call that made it, and when that began */
  uint64_t made_ns;
  struct rl_operation operation;
};

/* The caller holds this around the functions below. */
extern rl_lock rl_request_lock;

/* NULL when memory has run out. */
struct rl_request *rl_request_add(rl_arg variable);

/* NULL for a null request, or one that was made out of sight. */
struct rl_request *rl_request_take(rl_arg variable);
void rl_request_put_back(struct rl_request *request);
void rl_request_discard(struct rl_request *request);
void rl_request_each(void (*visit)(const struct rl_request *request, void *data), void *data);

static inline rl_arg rl_variable_at(rl_arg requests, size_t index) { return requests + index * rl_mpi.abi->handle_bytes; }
