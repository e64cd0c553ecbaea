#include "mpi/checks.h"

#include "mpi/communicators.h"

/* The same in every ABI. */
#define UNDEFINED -32766

/* MPI may have been started out of sight. These two may be asked at any time. */
void rl_check_inactive(struct rl_call *call) {
  int (*initialized)(int *) = rl_mpi_symbol("PMPI_Initialized"), (*finalized)(int *) = rl_mpi_symbol("PMPI_Finalized");
  int has_begun = 1, has_ended = 0;
  if (finalized && finalized(&has_ended) == 0 && has_ended) rl_forbid(call, "it comes after MPI_Finalize");
  else if (initialized && initialized(&has_begun) == 0 && !has_begun) rl_forbid(call, "it comes before MPI_Init");
}

bool rl_check_handle(struct rl_call *call, const char *name, rl_handle handle, enum rl_constant_name null, enum rl_life *life) {
  static const char *const NULL_NAMES[RL_CONSTANT_COUNT] = {
      [RL_COMM_NULL] = "COMM", [RL_GROUP_NULL] = "GROUP", [RL_DATATYPE_NULL] = "DATATYPE", [RL_WIN_NULL] = "WIN", [RL_OP_NULL] = "OP"};
  if (!rl_mpi.is_active) return false;
  if (!handle) rl_forbid(call, "%s is NULL", name);
  else if (handle == rl_mpi.constants[null]) rl_forbid(call, "%s is MPI_%s_NULL", name, NULL_NAMES[null]);
  else if (*life == RL_ALIVE) return true;
  else if (rl_doubt(call, *life == RL_FREED ? "%s has been freed" : "%s is not a handle that MPI has given out", name))
    call->fault.doubted = life;
  return false;
}

void rl_check_color(struct rl_call *call, rl_arg color) {
  if ((int)color < 0 && (int)color != UNDEFINED) rl_forbid(call, "color is %d, which is negative and not MPI_UNDEFINED", (int)color);
}

void rl_check_grid(struct rl_call *call, rl_arg dimension_count, rl_arg dimensions) {
  double cell_count = 1;
  rl_check_count(call, "ndims", (int)dimension_count);
  if ((int)dimension_count > 0) rl_check_pointer(call, "dims", dimensions);
  for (int i = 0; dimensions && i < (int)dimension_count; i++) {
    rl_check_count(call, "an entry of dims", ((const int *)dimensions)[i]);
    cell_count *= ((const int *)dimensions)[i];
  }
  if (call->parent.id != RL_UNKNOWN_COMM && cell_count > call->parent.size)
    rl_forbid(call, "dims makes a grid of %.0f, but the communicator has %d ranks", cell_count, call->parent.size);
}

void rl_check_cartesian(struct rl_call *call, rl_arg comm) {
  rl_handle handle = rl_handle_of(comm);
  struct rl_communicator known = rl_object(RL_COMM_OBJECT, comm, NULL);
  bool is_known = known.id != RL_UNKNOWN_COMM || handle == rl_mpi.constants[RL_COMM_WORLD];
  if (is_known && known.topology != RL_CARTESIAN) rl_doubt(call, "the communicator has no Cartesian topology");
}
