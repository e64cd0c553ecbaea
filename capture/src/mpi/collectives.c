/* MPI ignores many of these arguments on most ranks, and programs pass anything there: only those that the standard
   calls significant may be looked at. */
#include "mpi/collectives.h"

#include "mpi/checks.h"
#include "mpi/communicators.h"
#include "mpi/datatypes.h"
#include "mpi/messages.h"
#include "mpi/neighbours.h"
#include "mpi/operators.h"

/* Longer lists of counts are left out: where every rank has one, they would grow with the square of the ranks. */
#define MAX_LISTED_BY_ALL 32
#define MAX_LISTED_BY_ROOT 256

/* A significant side. `each` is what one peer has, and `own` what this rank itself has. */
struct measured {
  struct rl_data each;
  uint64_t total_bytes, own_bytes;
};

struct collective {
  struct rl_call *call;
  struct rl_communicator comm;
  bool has_one_type;
  int max_listed;
  struct measured sent, received;
};

static bool is_in_place(const struct rl_side *side) { return side->buffer == rl_mpi.abi->in_place; }

static struct measured measure_each(const struct collective *collective, enum rl_data_names names, const struct rl_side *side, int peer_count) {
  struct rl_call *call = collective->call;
  struct measured measured = {{NULL, RL_UNSTATED}, 0, 0};
  uint64_t shares[MAX_LISTED_BY_ROOT];
  bool is_listed = peer_count <= collective->max_listed;
  rl_check_pointer(call, names == RL_SEND_NAMES ? "sendcounts" : "recvcounts", side->counts);
  if (!side->counts || (side->shape == RL_COUNT_AND_TYPE_EACH && !side->types)) return (struct measured){0};
  for (int i = 0; i < peer_count; i++) {
    int64_t count = call->is_large ? ((const int64_t *)side->counts)[i] : ((const int *)side->counts)[i];
    rl_arg type = side->shape == RL_COUNT_EACH ? side->types : rl_handle_at(side->types, (size_t)i);
    struct rl_data share = count == 0 && side->shape != RL_COUNT_EACH ? RL_NO_DATA : rl_data(call, names, side->buffer, count, type);
    const struct rl_signature *before = measured.each.signature;
    if (share.signature) measured.each.signature = !before || before == share.signature ? share.signature : rl_unknown_signature();
    measured.total_bytes += share.bytes;
    if (i == collective->comm.rank) measured.own_bytes = share.bytes;
    if (is_listed) shares[i] = share.bytes;
  }
  if (!is_listed || !measured.each.signature || call->fault.text[0]) return measured;
  rl_put_tag_with_room(call->log, RL_SHARES, 10 * (size_t)peer_count);
  rl_put(call->log, names == RL_RECV_NAMES);
  rl_put(call->log, (uint64_t)peer_count);
  for (int i = 0; i < peer_count; i++) rl_put(call->log, shares[i] / measured.each.signature->bytes);
  return measured;
}

static struct measured measure(const struct collective *collective, enum rl_data_names names, const struct rl_side *side, int peer_count) {
  if (peer_count <= 0) return (struct measured){0};
  if (side->shape != RL_ONE_COUNT) return measure_each(collective, names, side, peer_count);
  struct rl_call *call = collective->call;
  struct rl_data each = rl_data(call, collective->has_one_type ? RL_PLAIN_NAMES : names, side->buffer, rl_count(call, side->counts), side->types);
  return (struct measured){each, each.bytes * (uint64_t)peer_count, each.bytes};
}

/* The side that a rank has once, where the other side has one share for each peer. In place, the other describes it. */
static struct measured measure_own(const struct collective *collective, enum rl_data_names names, const struct rl_side *side,
                                   const struct measured *other, bool may_be_in_place) {
  if (!is_in_place(side)) return measure(collective, names, side, 1);
  if (!may_be_in_place) rl_forbid(collective->call, "a buffer is MPI_IN_PLACE on a rank that is not the root");
  return (struct measured){RL_NO_DATA, other->own_bytes, other->own_bytes};
}

static void measure_rooted(struct collective *collective, enum rl_pattern pattern, const struct rl_side *sent, const struct rl_side *received) {
  const struct rl_communicator *comm = &collective->comm;
  int root = collective->call->operation.peer;
  bool is_root = comm->is_inter ? root == RL_IS_ROOT : root == comm->rank, is_member = root >= 0;
  if (pattern == RL_BCAST) {
    if (is_root) collective->sent = measure(collective, RL_SEND_NAMES, sent, 1);
    else if (is_member) collective->received = measure(collective, RL_RECV_NAMES, received, 1);
  } else if (pattern == RL_SCATTER) {
    if (is_root) collective->sent = measure(collective, RL_SEND_NAMES, sent, comm->peer_count);
    if (is_member) collective->received = measure_own(collective, RL_RECV_NAMES, received, &collective->sent, is_root);
  } else {
    if (is_root) collective->received = measure(collective, RL_RECV_NAMES, received, pattern == RL_GATHER ? comm->peer_count : 1);
    if (is_member) collective->sent = measure_own(collective, RL_SEND_NAMES, sent, &collective->received, is_root);
  }
}

static void measure_rootless(struct collective *collective, enum rl_pattern pattern, rl_handle handle,
                             const struct rl_side *sent, struct rl_side *received) {
  const struct rl_communicator *comm = &collective->comm;
  int in = comm->peer_count, out = comm->peer_count;
  if (pattern >= RL_NEIGHBOR_ALLGATHER) rl_count_neighbours(handle, comm, &in, &out);
  if (pattern == RL_ALLREDUCE || pattern == RL_EXSCAN) {
    if (pattern == RL_EXSCAN && comm->rank == 0) received->buffer = RL_SOME_BUFFER;
    collective->received = measure(collective, RL_RECV_NAMES, received, 1);
    collective->sent = measure_own(collective, RL_SEND_NAMES, sent, &collective->received, true);
  } else if (pattern == RL_REDUCE_SCATTER) {
    collective->sent = measure(collective, RL_SEND_NAMES, sent, comm->size);
    collective->received.total_bytes = collective->sent.own_bytes;
  } else {
    collective->received = measure(collective, RL_RECV_NAMES, received, in);
    if (pattern == RL_ALLGATHER) collective->sent = measure_own(collective, RL_SEND_NAMES, sent, &collective->received, true);
    else if (is_in_place(sent)) collective->sent.total_bytes = collective->received.total_bytes;
    else collective->sent = measure(collective, RL_SEND_NAMES, sent, pattern == RL_NEIGHBOR_ALLGATHER ? out > 0 : out);
  }
}

static void check_root(struct rl_call *call, rl_arg root, const struct rl_communicator *comm) {
  if (!comm->is_inter) rl_check_rank(call, "root", root, comm);
  else if ((int)root != rl_mpi.abi->root) rl_check_peer(call, "root", root, comm);
}

void rl_collective(struct rl_call *call, enum rl_pattern pattern, rl_arg comm, rl_arg root, rl_arg op, struct rl_side sent,
                   struct rl_side received) {
  bool is_rooted = pattern <= RL_SCATTER;
  bool is_reduction = pattern == RL_REDUCE || pattern == RL_ALLREDUCE || pattern == RL_EXSCAN || pattern == RL_REDUCE_SCATTER;
  struct collective collective = {.call = call, .comm = rl_communicator(call, comm), .has_one_type = is_reduction || pattern == RL_BCAST,
                                  .max_listed = is_rooted ? MAX_LISTED_BY_ROOT : MAX_LISTED_BY_ALL};
  struct rl_operation *operation = &call->operation;
  *operation = (struct rl_operation){.tag = RL_COLLECTIVE, .comm = collective.comm.id, .peer = is_rooted ? rl_peer(root) : RL_NO_ROOT};
  if (collective.comm.id != RL_UNKNOWN_COMM) {
    if (is_rooted) check_root(call, root, &collective.comm);
    if (is_rooted) measure_rooted(&collective, pattern, &sent, &received);
    else measure_rootless(&collective, pattern, rl_handle_of(comm), &sent, &received);
  }
  struct rl_data given = collective.sent.each, taken = collective.received.each;
  if (given.signature && taken.signature && given.bytes && sent.buffer == received.buffer && sent.buffer && pattern != RL_NEIGHBOR_ALLTOALL)
    rl_doubt(call, "sendbuf and recvbuf are the same buffer, where MPI_IN_PLACE is needed");
  /* A reduction has one count and one type, and they are stated as what it sends. */
  if (is_reduction && taken.signature) given = taken, taken = RL_NO_DATA;
  const char *operator_name = is_reduction && given.signature ? rl_operator(call, op, sent.types, false) : NULL;
  operation->bytes = collective.sent.total_bytes;
  operation->received_bytes = collective.received.total_bytes;
  operation->contents = rl_contents(given, taken, operator_name);
  rl_put_operation(call->log, operation);
}
