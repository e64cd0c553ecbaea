#include "user/events.h"

#include "log/log.h"

/* Events count inside MPI calls too, where callbacks make them. */
static struct rl_log *begin(void) {
  if (RL_UNLIKELY(RL_LOAD(rl_file_state) != RL_RECORDING)) rl_file_open(false);
  struct rl_log *log = rl_log_begin();
  if (!log) rl_file_count_dropped();
  return log;
}

static uint32_t id_of(struct rl_log *log, const char *name) { return rl_name_id(log, rl_intern(name ? name : "")); }

void rankline_shim_event(uint32_t type, uint64_t value) {
  struct rl_log *log = begin();
  if (!log) return;
  rl_put_record(log, RL_EVENT, type);
  rl_put_time(log, rl_event_ns());
  rl_put(log, value);
  rl_log_commit(log);
}

void rankline_shim_name_event(uint32_t type, const char *name) {
  struct rl_log *log = begin();
  if (!log) return;
  rl_put_record(log, RL_EVENT_NAME, id_of(log, name));
  rl_put(log, type);
  rl_log_commit(log);
}

void rankline_shim_name_value(uint32_t type, uint64_t value, const char *name) {
  struct rl_log *log = begin();
  if (!log) return;
  rl_put_record(log, RL_VALUE_NAME, id_of(log, name));
  rl_put(log, type);
  rl_put(log, value);
  rl_log_commit(log);
}

static void put_region(enum rl_tag tag, const char *name) {
  struct rl_log *log = begin();
  if (!log) return;
  rl_put_record(log, tag, id_of(log, name));
  rl_put_time(log, rl_event_ns());
  rl_log_commit(log);
}

void rankline_shim_begin(const char *name) { put_region(RL_BEGIN, name); }

void rankline_shim_end(const char *name) { put_region(RL_END, name); }

void rankline_shim_step(void) {
  static uint64_t step_count;
  struct rl_log *log = begin();
  if (!log) return;
  rl_put_record(log, RL_STEP, __atomic_fetch_add(&step_count, 1, __ATOMIC_RELAXED));
  rl_put_time(log, rl_event_ns());
  rl_log_commit(log);
}
