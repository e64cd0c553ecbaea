#include "mpi/transfers.h"

#include "io/descriptors.h"
#include "mpi/communicators.h"
#include "mpi/messages.h"

void rl_target(struct rl_call *call, rl_arg window, rl_arg rank, enum rl_direction direction, uint64_t bytes) {
  rl_put_record(call->log, RL_TARGET, rl_object(RL_WINDOW_OBJECT, window, NULL).id);
  rl_put_signed(call->log, rl_peer(rank));
  rl_put(call->log, direction);
  rl_put(call->log, bytes);
}

void rl_join_window(struct rl_call *call, rl_arg window) { rl_join(call, rl_object(RL_WINDOW_OBJECT, window, NULL).id); }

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
