#include "io/descriptors.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "stacks/call_stack.h"
#include "stacks/probe.h"

#define MAX_DESCRIPTORS 65536
#define MAX_FOLDED_CALL_BYTES 4096
/* What a write of unknown length, such as fprintf's, is taken to need. */
#define USUAL_WRITE_BYTES 256

bool rl_ignores_new_threads;

/* NULL where the descriptor has not been looked at yet. */
static const struct rl_name *paths[MAX_DESCRIPTORS];
static const struct rl_name not_traced;

static bool is_io_traced(void) {
  static int is_off = -1;
  if (RL_UNLIKELY(RL_LOAD(is_off) < 0) && environ) RL_STORE(is_off, rl_is_switched_off("RANKLINE_IO"));
  if (rl_depth || RL_LOAD(is_off) != 0) return false;
  return rl_thread_log || !RL_LOAD(rl_ignores_new_threads);
}

static bool is_system_path(const char *path) {
  if (strncmp(path, "/dev/shm/", 9) == 0) return false;
  return strncmp(path, "/proc/", 6) == 0 || strncmp(path, "/sys/", 5) == 0 || strncmp(path, "/dev/", 5) == 0;
}

static bool is_regular_file(int descriptor) {
  struct stat status;
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

static bool read_path(int descriptor, char *path, size_t room) {
  char link[40];
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  ssize_t length = readlink(link, path, room - 1);
  if (length > 0) path[length] = '\0';
  return length > 0;
}

/* For one that was inherited, or opened by the C library itself. */
static const struct rl_name *look_at(int descriptor) {
  char path[1024];
  int saved_errno = errno;
  bool is_file = is_regular_file(descriptor) && read_path(descriptor, path, sizeof path) && !is_system_path(path);
  errno = saved_errno;
  return is_file ? rl_intern(path) : &not_traced;
}

static void remember(int descriptor, const struct rl_name *path) {
  if (descriptor >= 0 && descriptor < MAX_DESCRIPTORS) RL_STORE(paths[descriptor], path);
}

static const struct rl_name *path_of(int descriptor) {
  if (descriptor < 0) return NULL;
  const struct rl_name *path = descriptor < MAX_DESCRIPTORS ? RL_LOAD(paths[descriptor]) : NULL;
  if (!path) remember(descriptor, path = look_at(descriptor));
  return path == &not_traced ? NULL : path;
}

void rl_forget_descriptor(int descriptor) { remember(descriptor, NULL); }

void rl_put_file(struct rl_log *log, const struct rl_name *path, enum rl_direction direction, uint64_t bytes) {
  rl_put_record(log, RL_FILE, rl_path_id(log, path));
  rl_put(log, direction);
  rl_put(log, bytes);
}

/* The span was opened by the caller, so that a signal handler's I/O cannot re-enter the code that takes locks. */
static void enter(struct rl_io *io, struct rl_label *call, const struct rl_name *path, enum rl_direction direction, uint64_t bytes) {
  bool has_room = path && (RL_LOAD(rl_file_state) != RL_HELD_IN_MEMORY || rl_file_can_hold_more());
  struct rl_log *log = has_room ? rl_log_begin() : NULL;
  if (!log) {
    if (path) rl_file_count_dropped();
    rl_span_close();
    return;
  }
  io->path = path;
  io->span.name = rl_label_name(call);
  io->span.stack = rl_stack_of_call(log, &RL_CALLER_REGISTERS());
  io->span.start_ns = rl_event_ns();
  rl_span_enter(log, &io->span, RL_ENTER_IO);
  rl_put_file(log, path, direction, bytes);
  rl_log_commit(log);
}

void rl_io_begin(struct rl_io *io, struct rl_label *call, int descriptor, enum rl_direction direction, uint64_t bytes) {
  io->path = NULL;
  if (direction == RL_WRITES) rl_will_write(descriptor, bytes ?: USUAL_WRITE_BYTES);
  if (!is_io_traced()) return;
  rl_span_open(&io->span, NULL);
  enter(io, call, path_of(descriptor), direction, bytes);
}

void rl_io_add_file(struct rl_io *io, struct rl_label *call, int descriptor, enum rl_direction direction, uint64_t bytes) {
  if (!io->path) {
    rl_io_begin(io, call, descriptor, direction, bytes);
    return;
  }
  if (direction == RL_WRITES) rl_will_write(descriptor, bytes);
  const struct rl_name *path = path_of(descriptor);
  struct rl_log *log = path ? rl_log_begin() : NULL;
  if (!log) return;
  rl_put_file(log, path, direction, bytes);
  rl_log_commit(log);
}

/* The kernel answers a bad pointer with an error, where reading it here would crash. */
static bool is_readable_path(const char *path) {
  for (const char *at = path; at - path < RL_MAX_TEXT_BYTES;) {
    size_t rest_of_page = 4096 - (uintptr_t)at % 4096;
    if (!rl_is_readable((uintptr_t)at, 1)) return false;
    if (memchr(at, 0, rest_of_page)) return true;
    at += rest_of_page;
  }
  return true;
}

static const struct rl_name *name_path(int folder_descriptor, const char *path) {
  char whole[1024];
  int saved_errno = errno;
  bool is_in_folder = path[0] != '/' && folder_descriptor != AT_FDCWD && read_path(folder_descriptor, whole, sizeof whole);
  errno = saved_errno;
  if (is_in_folder) {
    size_t length = strlen(whole);
    snprintf(whole + length, sizeof whole - length, "/%.1000s", path);
    path = whole;
  }
  return is_system_path(path) ? NULL : rl_intern(path);
}

void rl_io_begin_path(struct rl_io *io, struct rl_label *call, int folder_descriptor, const char *path) {
  io->path = NULL;
  if (!is_io_traced() || !is_readable_path(path)) return;
  rl_span_open(&io->span, NULL);
  enter(io, call, name_path(folder_descriptor, path), RL_NO_TRANSFER, 0);
}

static void leave(struct rl_io *io, int64_t result, bool is_transfer, bool may_fold) {
  if (!io->path || !rl_span_is_open(&io->span)) return;
  io->span.end_ns = rl_event_ns();
  struct rl_log *log = rl_log_begin();
  if (log) {
    if (may_fold && result >= 0 && result <= MAX_FOLDED_CALL_BYTES) {
      rl_span_leave_folded(log, &io->span, io->path, (uint32_t)result);
    } else {
      if (result < 0) rl_put_record(log, RL_FAILED, (uint32_t)errno);
      else if (is_transfer) rl_put_record(log, RL_BYTES, (uint64_t)result);
      rl_span_leave(log, &io->span);
    }
    rl_log_commit(log);
  }
  rl_span_close();
}

void rl_io_end(struct rl_io *io, int64_t result) { leave(io, result, false, false); }

void rl_io_end_transfer(struct rl_io *io, int64_t bytes, bool may_fold) { leave(io, bytes, true, may_fold); }

void rl_io_end_open(struct rl_io *io, int descriptor) {
  rl_io_end(io, descriptor);
  if (descriptor < 0) return;
  int saved_errno = errno;
  /* A folder's descriptor is closed inside the C library, where nothing would clear its entry. */
  if (is_regular_file(descriptor)) remember(descriptor, io->path ? io->path : &not_traced);
  else rl_forget_descriptor(descriptor);
  errno = saved_errno;
}
