#include "log/log.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "log/ring.h"
#include "stacks/watch.h"

/* Each thread's row takes a chunk, so threads after these go on in the row of one that has ended. */
#define MAX_OWN_ROWS 16
#define BYTES_PER_OWN_ROW ((uint64_t)256 << 10)

RL_THREAD_LOCAL struct rl_log *rl_thread_log;

static pthread_key_t exit_key;
static pthread_once_t exit_key_once = PTHREAD_ONCE_INIT;
static rl_lock spare_lock;
static struct rl_log *spare_logs;
static uint32_t last_thread_number;

static void on_thread_exit(void *unused) {
  (void)unused;
  struct rl_log *log = rl_log_begin();
  if (!log) return;
  rl_put_tag(log, RL_THREAD_END);
  rl_put_time(log, rl_event_ns());
  rl_log_commit(log);
  rl_thread_log = NULL;
  if (log->thread == 0 || rl_is_watcher) return;
  rl_acquire(&spare_lock);
  log->next_spare = spare_logs;
  spare_logs = log;
  rl_release(&spare_lock);
}

static void create_exit_key(void) { pthread_key_create(&exit_key, on_thread_exit); }

static struct rl_log *take_spare_log(void) {
  uint32_t rows = RL_LOAD(last_thread_number);
  if (rows < MAX_OWN_ROWS && (rows + 1) * BYTES_PER_OWN_ROW <= rl_ring_limit()) return NULL;
  /* The holder may be the code that this signal handler has interrupted, or a thread that a fork left behind. */
  for (int tries = 0; __atomic_test_and_set(&spare_lock, __ATOMIC_ACQUIRE); sched_yield())
    if (++tries > 100) return NULL;
  struct rl_log *log = spare_logs;
  if (log) spare_logs = log->next_spare;
  __atomic_clear(&spare_lock, __ATOMIC_RELEASE);
  return log;
}

static struct rl_log *create_log(void) {
  static bool is_main_taken;
  static uint32_t next_watcher = RL_FIRST_WATCHER_LOG;
  int saved_errno = errno;
  bool is_main = syscall(SYS_gettid) == getpid() && !__atomic_test_and_set(&is_main_taken, __ATOMIC_RELAXED);
  struct rl_log *log = is_main || rl_is_watcher ? NULL : take_spare_log();
  if (!log && (log = rl_map_pages(sizeof *log))) {
    if (rl_is_watcher) log->thread = __atomic_fetch_add(&next_watcher, 1, __ATOMIC_RELAXED);
    else log->thread = is_main ? 0 : __atomic_add_fetch(&last_thread_number, 1, __ATOMIC_RELAXED);
    log->last_ns = rl_file_origin_ns();
    log->cursor = log->limit = log->sink;
  }
  if (log) {
    log->error_number = &errno;
    rl_note_thread_log(log->thread);
    pthread_once(&exit_key_once, create_exit_key);
    pthread_setspecific(exit_key, log);
  }
  errno = saved_errno;
  return rl_thread_log = log;
}

struct rl_log *rl_log_begin_slowly(void) {
  if (RL_LOAD(rl_file_state) == RL_STOPPED) return NULL;
  struct rl_log *log = rl_thread_log ? rl_thread_log : create_log();
  if (!log || log->writer) return NULL;
  log->writer = __builtin_frame_address(0);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (RL_LOAD(rl_file_state) == RL_HELD_IN_MEMORY) {
    rl_acquire(&rl_memory_lock);
    log->holds_memory_lock = true;
  }
  return log;
}

static void publish_batch(struct rl_log *log) {
  if (!log->batch) return;
  RL_STORE(*log->batch, log->batch_tag);
  if (rl_file_needs_writes && log->chunk.bytes) rl_file_write(&log->chunk, log->batch, log->cursor);
  log->batch = NULL;
}

void rl_log_commit_slowly(struct rl_log *log) {
  publish_batch(log);
  if (log->holds_memory_lock) rl_release(&rl_memory_lock);
  log->holds_memory_lock = false;
}

static void close_chunk(struct rl_log *log) {
  if (log->batch) *log->cursor = RL_NEXT_CHUNK;
  else log->batch = log->cursor, log->batch_tag = RL_NEXT_CHUNK;
  log->cursor++;
  publish_batch(log);
}

void rl_log_next_chunk(struct rl_log *log) {
  sigset_t before;
  rl_block_signals(&before);
  if (log->chunk.bytes) close_chunk(log);
  log->batch = NULL;
  log->fold_count = 0;
  memset(log->written_paths, 0, sizeof log->written_paths);
  /* Nothing trims the file at the end, so a chunk is small beside what the thread has written so far. */
  if (rl_file_next_chunk(&log->chunk, log->thread, log->chunk_count, log->total_bytes / 8)) {
    log->chunk_count++;
    log->total_bytes += log->chunk.size;
    log->cursor = log->chunk.bytes + sizeof(struct rl_chunk_header);
    log->limit = log->chunk.bytes + log->chunk.size;
  } else {
    log->cursor = log->sink;
    log->limit = log->sink + sizeof log->sink;
  }
  rl_restore_signals(&before);
}

void rl_log_withdraw(struct rl_log *log, uint8_t *start) {
  log->withdrawn = start;
  RL_STORE(*start, 0);
  __atomic_thread_fence(__ATOMIC_RELEASE);
  memset(start, 0, (size_t)(log->cursor - start));
  if (rl_file_needs_writes) rl_file_write(&log->chunk, start, log->cursor);
  log->cursor = start;
  RL_STORE(log->withdrawn, NULL);
}

void rl_put_text(struct rl_log *log, const void *text, size_t length) {
  rl_put(log, length);
  memcpy(log->cursor, text, length);
  log->cursor += length;
}

static void remember_written(struct rl_log *log, uint32_t id) {
  if (id / 8 >= log->written_names_bytes) {
    size_t bytes = (id / 8 / 4096 + 1) * 2 * 4096;
    uint8_t *bits = rl_map_pages(bytes);
    if (!bits) return;
    if (log->written_names) {
      memcpy(bits, log->written_names, log->written_names_bytes);
      munmap(log->written_names, log->written_names_bytes);
    }
    log->written_names = bits;
    log->written_names_bytes = bytes;
  }
  log->written_names[id / 8] |= (uint8_t)(1 << id % 8);
}

void rl_log_write_name(struct rl_log *log, const struct rl_name *name) {
  rl_put_tag_with_room(log, RL_NAME, name->length);
  rl_put(log, name->id);
  rl_put_text(log, name->text, name->length);
  remember_written(log, name->id);
}

uint32_t rl_path_id(struct rl_log *log, const struct rl_name *path) {
  uint32_t *written = &log->written_paths[path->id % RL_COUNT_OF(log->written_paths)];
  if (*written == path->id && log->limit - log->cursor >= RL_RECORD_BYTES) return path->id;
  rl_put_tag_with_room(log, RL_PATH, path->length + RL_RECORD_BYTES);
  rl_put(log, path->id);
  rl_put_text(log, path->text, path->length);
  return *written = path->id;
}

void rl_put_text_record(struct rl_log *log, enum rl_tag tag, const char *key, const char *text) {
  uint32_t key_id = rl_name_id(log, rl_intern(key));
  size_t length = strnlen(text, RL_MAX_TEXT_BYTES);
  rl_put_tag_with_room(log, tag, length);
  rl_put(log, key_id);
  rl_put_text(log, text, length);
}

void rl_log_info(const char *key, const char *text) {
  struct rl_log *log = rl_log_begin();
  if (!log) return;
  rl_put_text_record(log, RL_INFO, key, text);
  rl_log_commit(log);
}
