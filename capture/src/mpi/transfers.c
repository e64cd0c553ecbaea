#include "mpi/transfers.h"

#include <string.h>

#include "io/descriptors.h"
#include "mpi/checks.h"
#include "mpi/communicators.h"
#include "mpi/messages.h"

void rl_target(struct rl_call *call, rl_arg window, rl_arg rank, enum rl_direction direction, uint64_t bytes) {
  const struct rl_epochs *epochs = rl_epochs(call, window);
  struct rl_communicator comm = rl_object(RL_WINDOW_OBJECT, window, NULL);
  rl_check_peer(call, "target_rank", rank, &comm);
  if (comm.id != RL_UNKNOWN_COMM && !epochs->was_fenced && !RL_LOAD(epochs->lock_count) && !RL_LOAD(epochs->start_count))
    rl_doubt(call, "no fence, lock or start has opened an epoch on the window");
  rl_put_record(call->log, RL_TARGET, comm.id);
  rl_put_signed(call->log, rl_peer(rank));
  rl_put(call->log, direction);
  rl_put(call->log, bytes);
}

void rl_join_window(struct rl_call *call, rl_arg window) { rl_join(call, rl_object(RL_WINDOW_OBJECT, window, NULL).id); }

static bool is_one_typed_run(const struct rl_signature *signature) {
  const char *type = signature->run_count == 1 ? signature->runs[0].basic_type->text : "MPI_BYTE";
  return strcmp(type, "MPI_BYTE") != 0 && strcmp(type, "MPI_PACKED") != 0;
}

uint64_t rl_transfer_bytes(struct rl_call *call, enum rl_direction direction, struct rl_data origin, struct rl_data target) {
  bool is_read = direction == RL_READS;
  if (!origin.signature || !target.signature || !origin.bytes || !target.bytes) return target.bytes;
  if (origin.signature != target.signature && is_one_typed_run(origin.signature) && is_one_typed_run(target.signature))
    rl_forbid(call, "the origin holds %s, but the target %s", origin.signature->runs[0].basic_type->text,
              target.signature->runs[0].basic_type->text);
  else if (is_read ? target.bytes > origin.bytes : origin.bytes > target.bytes)
    rl_forbid(call, "%llu bytes do not fit the %s's %llu", (unsigned long long)(is_read ? target : origin).bytes,
              is_read ? "origin" : "target", (unsigned long long)(is_read ? origin : target).bytes);
  return target.bytes;
}

void rl_check_target(struct rl_call *call, rl_arg window, rl_arg rank) {
  struct rl_communicator comm = rl_object(RL_WINDOW_OBJECT, window, NULL);
  rl_check_peer(call, "rank", rank, &comm);
}

void rl_count_epoch(struct rl_call *call, int *open_count, int change) {
  if (__atomic_add_fetch(open_count, change, __ATOMIC_RELAXED) >= 0) return;
  RL_STORE(*open_count, 0);
  rl_doubt(call, "the epoch that it closes was never opened");
}

void rl_will_free_window(struct rl_call *call, rl_arg window_pointer) {
  if (!window_pointer) return;
  const struct rl_epochs *epochs = rl_epochs(call, rl_handle_at(window_pointer, 0));
  if (epochs->lock_count || epochs->start_count) rl_doubt(call, "an epoch on the window is still open");
  rl_join_window(call, rl_handle_at(window_pointer, 0));
  rl_set_life(RL_WINDOW_OBJECT, window_pointer, RL_FREED);
}

void rl_name_file(struct rl_call *call, rl_arg file_name) {
  call->path = rl_intern(file_name ? (const char *)file_name : "");
  rl_put_file(call->log, call->path, RL_NO_TRANSFER, 0);
}

void rl_use_file(struct rl_call *call, rl_arg file, enum rl_direction direction, uint64_t bytes) {
  const struct rl_name *path;
  rl_object(RL_FILE_OBJECT, file, &path);
  rl_put_file(call->log, path ? path : rl_intern(""), direction, bytes);
}

void rl_join_file(struct rl_call *call, rl_arg file) { rl_join(call, rl_object(RL_FILE_OBJECT, file, NULL).id); }

void rl_note_moved(struct rl_call *call, rl_arg status) {
  if (call->result == 0) rl_put_record(call->log, RL_BYTES, rl_status_bytes(status));
}
