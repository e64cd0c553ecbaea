/* MPI ignores many of these arguments on most ranks, and programs pass anything there: only those that the standard
   calls significant may be looked at. */
#include "mpi/collectives.h"

#include "mpi/communicators.h"
#include "mpi/messages.h"

static int64_t count_at(const struct rl_call *call, const struct rl_side *side, int index) {
  if (side->shape == RL_ONE_COUNT) return rl_count(call, side->counts);
  if (!side->counts) return 0;
  return call->is_large ? ((const int64_t *)side->counts)[index] : ((const int *)side->counts)[index];
}

static uint64_t one_share(const struct rl_call *call, const struct rl_side *side, int index) {
  if (side->shape != RL_COUNT_AND_TYPE_EACH) return rl_bytes(count_at(call, side, index), side->types);
  return side->types ? rl_bytes(count_at(call, side, index), rl_handle_at(side->types, (size_t)index)) : 0;
}

static uint64_t all_shares(const struct rl_call *call, const struct rl_side *side, int peer_count) {
  if (peer_count <= 0) return 0;
  if (side->shape == RL_ONE_COUNT) return one_share(call, side, 0) * (uint64_t)peer_count;
  uint64_t total = 0;
  for (int i = 0; i < peer_count; i++)
    total += side->shape == RL_COUNT_EACH ? (uint64_t)count_at(call, side, i) : one_share(call, side, i);
  return side->shape == RL_COUNT_EACH ? rl_bytes((int64_t)total, side->types) : total;
}

static bool is_in_place(const struct rl_side *side) { return side->buffer == rl_mpi.abi->in_place; }

/* This rank's own share, which an in-place call describes on its other side. */
static uint64_t own_share(const struct rl_call *call, const struct rl_side *own, const struct rl_side *other, int rank) {
  return is_in_place(own) ? one_share(call, other, rank) : one_share(call, own, 0);
}

static void measure_rooted(struct rl_call *call, enum rl_pattern pattern, const struct rl_communicator *comm,
                           const struct rl_side *sent, const struct rl_side *received) {
  struct rl_operation *operation = &call->operation;
  bool is_root = comm->is_inter ? operation->peer == RL_IS_ROOT : operation->peer == comm->rank;
  bool is_member = operation->peer >= 0;
  if (pattern == RL_BCAST) {
    if (is_root) operation->bytes = one_share(call, sent, 0);
    else if (is_member) operation->received_bytes = one_share(call, received, 0);
  } else if (pattern == RL_SCATTER) {
    if (is_root) operation->bytes = all_shares(call, sent, comm->peer_count);
    if (is_member && (is_root || !is_in_place(received)))
      operation->received_bytes = own_share(call, received, sent, comm->rank);
  } else {
    if (is_root) operation->received_bytes = all_shares(call, received, pattern == RL_GATHER ? comm->peer_count : 1);
    if (is_member && (is_root || !is_in_place(sent))) operation->bytes = own_share(call, sent, received, comm->rank);
  }
}

static void count_neighbours(rl_handle handle, const struct rl_communicator *comm, int *in, int *out) {
  int is_weighted;
  *in = *out = 0;
  if (comm->topology == RL_DISTRIBUTED_GRAPH) rl_mpi.Dist_graph_neighbors_count(handle, in, out, &is_weighted);
  else if (comm->topology == RL_GRAPH && rl_mpi.Graph_neighbors_count(handle, comm->rank, in) == 0) *out = *in;
  else if (comm->topology == RL_CARTESIAN && rl_mpi.Cartdim_get(handle, in) == 0) *out = *in *= 2;
}

static void measure_rootless(struct rl_call *call, enum rl_pattern pattern, rl_handle handle,
                             const struct rl_communicator *comm, const struct rl_side *sent,
                             const struct rl_side *received) {
  struct rl_operation *operation = &call->operation;
  int in = comm->peer_count, out = comm->peer_count;
  if (pattern >= RL_NEIGHBOR_ALLGATHER) count_neighbours(handle, comm, &in, &out);
  if (pattern == RL_ALLREDUCE) {
    operation->bytes = operation->received_bytes = one_share(call, received, 0);
  } else if (pattern == RL_REDUCE_SCATTER) {
    operation->bytes = all_shares(call, received, comm->size);
    operation->received_bytes = one_share(call, received, comm->rank);
  } else {
    operation->received_bytes = all_shares(call, received, in);
    if (pattern == RL_ALLGATHER) operation->bytes = own_share(call, sent, received, comm->rank);
    else if (pattern == RL_NEIGHBOR_ALLGATHER) operation->bytes = out ? one_share(call, sent, 0) : 0;
    else operation->bytes = is_in_place(sent) ? operation->received_bytes : all_shares(call, sent, out);
  }
}

void rl_collective(struct rl_call *call, enum rl_pattern pattern, rl_arg comm, rl_arg root, struct rl_side sent,
                   struct rl_side received) {
  struct rl_communicator known = rl_communicator(call, comm);
  bool is_rooted = pattern <= RL_SCATTER;
  call->operation =
      (struct rl_operation){.tag = RL_COLLECTIVE, .comm = known.id, .peer = is_rooted ? rl_peer(root) : RL_NO_ROOT};
  if (known.id != RL_UNKNOWN_COMM) {
    if (is_rooted) measure_rooted(call, pattern, &known, &sent, &received);
    else measure_rootless(call, pattern, rl_handle_of(comm), &known, &sent, &received);
  }
  rl_put_operation(call->log, &call->operation);
}
