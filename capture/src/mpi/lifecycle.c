#include "mpi/lifecycle.h"

#include "io/descriptors.h"
#include "log/heartbeat.h"
#include "mpi/members.h"
#include "mpi/requests.h"
#include "mpi/tools.h"
#include "stacks/watch.h"

static int open_count;

void rl_will_initialize(struct rl_call *call) {
  RL_STORE(rl_ignores_new_threads, true);
  rl_put_text_record(call->log, RL_INFO, "mpi", rl_mpi.version);
  rl_put_text_record(call->log, RL_INFO, "abi", rl_mpi.abi->name);
  rl_heartbeat_start();
}

static void activate(rl_handle world_group) {
  int rank = -1, size = -1;
  rl_mpi.Group_rank(world_group, &rank);
  rl_mpi.Group_size(world_group, &size);
  rl_set_world_group(world_group);
  rl_file_set_rank(rank, size);
}

static bool count_opened(const struct rl_call *call) {
  RL_STORE(rl_ignores_new_threads, false);
  if (call->result != 0) return false;
  __atomic_add_fetch(&open_count, 1, __ATOMIC_RELAXED);
  return rl_mpi.is_active = true;
}

void rl_initialized(struct rl_call *call) {
  rl_handle group = 0;
  int *tag_bound = NULL, has_bound = 0;
  if (!count_opened(call)) return;
  rl_mpi.was_initialized = true;
  rl_mpi.Comm_get_attr(rl_mpi.constants[RL_COMM_WORLD], rl_mpi.abi->tag_bound_key, &tag_bound, &has_bound);
  if (has_bound) rl_mpi.tag_bound = *tag_bound;
  if (rl_mpi.Comm_group(rl_mpi.constants[RL_COMM_WORLD], &group) == 0) activate(group);
  rl_start_tools(call->log);
  rl_watch_begin(call->log);
  call->span.end_ns = rl_event_ns();
}

void rl_session_initialized(struct rl_call *call, rl_arg session_pointer) {
  int (*group_from_set)(rl_handle, const char *, rl_handle *) = rl_mpi_symbol("PMPI_Group_from_session_pset");
  rl_handle group = 0;
  if (!count_opened(call) || open_count > 1 || !group_from_set) return;
  if (group_from_set(rl_handle_at(session_pointer, 0), "mpi://WORLD", &group) == 0) activate(group);
  rl_watch_begin(call->log);
}

void rl_will_finalize(void) {
  RL_STORE(rl_ignores_new_threads, true);
  if (RL_LOAD(open_count) != 1) return;
  rl_watch_end();
  rl_release_world_group();
}

void rl_finalized(struct rl_call *call) {
  RL_STORE(rl_ignores_new_threads, false);
  if (!rl_mpi.is_active || __atomic_sub_fetch(&open_count, 1, __ATOMIC_RELAXED) > 0) return;
  rl_note_leaked_requests(call);
  rl_mpi.is_active = false;
  rl_heartbeat_stop();
}
