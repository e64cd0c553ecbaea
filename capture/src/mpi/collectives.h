/* Notes on collectives: the communicator, the root, and the data that this rank gives and takes. */
#pragma once
#include "mpi/call.h"

enum rl_pattern {
  RL_BCAST,
  RL_GATHER,
  RL_REDUCE,
  RL_SCATTER,
  RL_ALLREDUCE,
  RL_EXSCAN,
  RL_ALLGATHER,
  RL_ALLTOALL,
  RL_REDUCE_SCATTER,
  RL_NEIGHBOR_ALLGATHER,
  RL_NEIGHBOR_ALLTOALL,
};

/* One side of a collective, as its arguments give it. */
struct rl_side {
  enum { RL_ONE_COUNT, RL_COUNT_EACH, RL_COUNT_AND_TYPE_EACH } shape;
  rl_arg buffer, counts, types;
};

/* `root` and `op` count only for the patterns that have one. */
void rl_collective(struct rl_call *call, enum rl_pattern pattern, rl_arg comm, rl_arg root, rl_arg op,
                   struct rl_side sent, struct rl_side received);
