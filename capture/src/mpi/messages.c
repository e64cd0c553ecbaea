#include "mpi/messages.h"

#include <stdlib.h>
#include <string.h>

#include "mpi/checks.h"
#include "mpi/communicators.h"

int rl_peer(rl_arg rank) {
  int peer = (int)rank;
  if (peer >= 0) return peer;
  if (peer == rl_mpi.abi->any_source) return RL_ANY;
  return peer == rl_mpi.abi->root ? RL_IS_ROOT : RL_PROC_NULL;
}

static int tag_of(rl_arg tag) { return (int)tag < 0 ? RL_ANY : (int)tag; }

void rl_put_operation(struct rl_log *log, const struct rl_operation *operation) {
  uint32_t signature = rl_put_contents(log, &operation->contents);
  rl_put_record(log, operation->tag, operation->comm);
  rl_put_signed(log, operation->peer);
  if (operation->tag == RL_COLLECTIVE) {
    rl_put(log, operation->bytes);
    rl_put(log, operation->received_bytes);
    rl_put(log, signature);
    return;
  }
  rl_put_signed(log, operation->message_tag);
  if (operation->tag == RL_RECEIVE) rl_put(log, signature);
  if (operation->tag != RL_SEND) return;
  rl_put(log, operation->bytes);
  rl_put(log, (uint64_t)signature << 2 | operation->mode);
}

void rl_prepare(struct rl_call *call) { rl_put_tag(call->log, RL_PREPARED); }

static void post(struct rl_call *call, enum rl_tag kind, rl_arg comm, rl_arg peer, rl_arg tag) {
  struct rl_communicator known = rl_communicator(call, comm);
  bool is_send = kind == RL_SEND;
  if (is_send || (int)peer != rl_mpi.abi->any_source) rl_check_peer(call, is_send ? "dest" : "source", peer, &known);
  if (is_send || (int)tag != rl_mpi.abi->any_tag) rl_check_tag(call, tag);
  call->operation.tag = kind;
  call->operation.lacks_status = false;
  call->operation.comm = known.id;
  call->operation.peer = rl_peer(peer);
  call->operation.message_tag = tag_of(tag);
  rl_put_operation(call->log, &call->operation);
}

RL_HOT void rl_send(struct rl_call *call, enum rl_send_mode mode, rl_arg comm, rl_arg dest, rl_arg tag, struct rl_data data) {
  if (RL_UNLIKELY(mode == RL_BUFFERED) && !rl_mpi.has_send_buffer && rl_peer(dest) >= 0)
    rl_doubt(call, "no buffer is attached, as MPI_Buffer_attach would do");
  call->operation.mode = mode;
  call->operation.bytes = data.bytes;
  call->operation.contents = rl_contents((struct rl_data){data.signature, RL_UNSTATED}, RL_NO_DATA, NULL);
  post(call, RL_SEND, comm, dest, tag);
}

RL_HOT void rl_receive(struct rl_call *call, rl_arg comm, rl_arg source, rl_arg tag, struct rl_data room) {
  call->operation.contents = rl_contents(RL_NO_DATA, room, NULL);
  post(call, RL_RECEIVE, comm, source, tag);
}

void rl_receive_in_exchange(struct rl_call *call, rl_arg comm, rl_arg source, rl_arg tag, struct rl_data room) {
  rl_receive(call, comm, source, tag, room);
  call->operation.lacks_status = strstr(rl_mpi.version, "Open MPI") == NULL;
  call->operation.received_bytes = room.bytes;
}

void rl_probe(struct rl_call *call, rl_arg comm, rl_arg source, rl_arg tag) { post(call, RL_PROBE, comm, source, tag); }

void rl_join(struct rl_call *call, uint32_t comm_id) {
  call->operation = (struct rl_operation){.tag = RL_COLLECTIVE, .comm = comm_id, .peer = RL_NO_ROOT};
  rl_put_operation(call->log, &call->operation);
}

rl_arg rl_statuses(struct rl_call *call, rl_arg statuses, int count) {
  if (statuses != rl_mpi.abi->status_ignore || count <= 0) return statuses;
  size_t bytes = (size_t)count * rl_mpi.abi->status_bytes;
  if (count == 1) return (rl_arg)memset(call->few_statuses, 0, RL_MAX_STATUS_BYTES);
  if (bytes <= sizeof call->few_statuses) return (rl_arg)memset(call->few_statuses, 0, bytes);
  call->allocated_statuses = calloc(1, bytes);
  return call->allocated_statuses ? (rl_arg)call->allocated_statuses : statuses;
}

bool rl_took_message(int error) {
  return error == 0 || rl_error_class(error) == rl_mpi.abi->error_truncate;
}

static bool is_readable(rl_arg status) { return status && status != rl_mpi.abi->status_ignore; }

uint64_t rl_status_bytes(rl_arg status) {
  int small = 0;
  int64_t large = 0;
  if (!is_readable(status) || rl_mpi.Get_count((void *)status, rl_mpi.constants[RL_BYTE], &small) != 0) return 0;
  if (small >= 0) return (uint64_t)small;
  rl_mpi.Get_elements_x((void *)status, rl_mpi.constants[RL_BYTE], &large);
  return large > 0 ? (uint64_t)large : 0;
}

void rl_put_status(struct rl_log *log, const struct rl_operation *posted, rl_arg status) {
  int source = posted->peer, tag = posted->message_tag;
  bool is_message = source != RL_PROC_NULL && is_readable(status);
  if (is_message && source == RL_ANY) source = rl_peer((rl_arg) * (int *)(status + rl_mpi.abi->source_offset));
  if (is_message && tag == RL_ANY) tag = tag_of((rl_arg) * (int *)(status + rl_mpi.abi->tag_offset));
  rl_put_signed(log, source);
  rl_put_signed(log, tag);
  rl_put(log, !is_message ? 0 : posted->lacks_status ? posted->received_bytes : rl_status_bytes(status));
}

RL_HOT void rl_note_status(struct rl_call *call, rl_arg status) {
  if (!rl_took_message(call->result)) return;
  rl_put_tag(call->log, RL_STATUS);
  rl_put_status(call->log, &call->operation, status);
}

void rl_note_flag(struct rl_call *call, rl_arg flag) { call->is_failed_poll = call->result == 0 && !*(int *)flag; }

void rl_note_query(struct rl_call *call) { call->is_failed_poll = call->result == 0; }

void rl_note_polled(struct rl_call *call, rl_arg flag, rl_arg status, bool takes_message) {
  rl_note_flag(call, flag);
  if (call->result != 0 || call->is_failed_poll) return;
  if (takes_message) {
    call->operation.tag = RL_RECEIVE;
    rl_put_operation(call->log, &call->operation);
  }
  rl_note_status(call, status);
}
