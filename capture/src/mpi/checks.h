/* Checks of single arguments against the standard. None of them can raise an error in MPI. */
#pragma once
#include "mpi/call.h"

void rl_check_inactive(struct rl_call *call);

static inline void rl_check_active(struct rl_call *call) {
  if (RL_UNLIKELY(!rl_mpi.is_active)) rl_check_inactive(call);
}

static inline void rl_check_first_init(struct rl_call *call) {
  if (rl_mpi.was_initialized) rl_forbid(call, "MPI_Init has been called before");
}

static inline void rl_check_pointer(struct rl_call *call, const char *name, rl_arg pointer) {
  if (RL_UNLIKELY(!pointer)) rl_forbid(call, "%s is NULL", name);
}

/* In some ABIs a null pointer is MPI_STATUS_IGNORE. */
static inline void rl_check_status(struct rl_call *call, rl_arg status) {
  if (RL_UNLIKELY(!status && rl_mpi.abi->status_ignore)) rl_forbid(call, "status is NULL, and not MPI_STATUS_IGNORE");
}

static inline void rl_check_count(struct rl_call *call, const char *name, int64_t count) {
  if (RL_UNLIKELY(count < 0)) rl_forbid(call, "%s is %lld, and must not be negative", name, (long long)count);
}

static inline void rl_check_tag(struct rl_call *call, rl_arg tag) {
  if (RL_UNLIKELY((unsigned)tag > (unsigned)rl_mpi.tag_bound))
    rl_forbid(call, "tag is %d, outside 0 to MPI_TAG_UB (%d)", (int)tag, rl_mpi.tag_bound);
}

/* A rank of the communicator, or of its remote group. */
static inline void rl_check_rank(struct rl_call *call, const char *name, rl_arg rank, const struct rl_communicator *comm) {
  if (RL_UNLIKELY((unsigned)rank >= (unsigned)comm->peer_count) && comm->id != RL_UNKNOWN_COMM)
    rl_forbid(call, "%s is %d, outside the communicator's ranks 0 to %d", name, (int)rank, comm->peer_count - 1);
}

/* The same, or MPI_PROC_NULL. */
static inline void rl_check_peer(struct rl_call *call, const char *name, rl_arg rank, const struct rl_communicator *comm) {
  if ((int)rank != rl_mpi.abi->proc_null) rl_check_rank(call, name, rank, comm);
}

/* Whether the handle is alive. `name` is how the fault speaks of it. */
bool rl_check_handle(struct rl_call *call, const char *name, rl_handle handle, enum rl_constant_name null, enum rl_life *life);

void rl_check_color(struct rl_call *call, rl_arg color);
void rl_check_grid(struct rl_call *call, rl_arg dimension_count, rl_arg dimensions);
void rl_check_cartesian(struct rl_call *call, rl_arg comm);
