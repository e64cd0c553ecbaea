#include "log/log.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MIN_CHUNK_BYTES ((size_t)8 << 10)
#define MAX_CHUNK_BYTES ((size_t)4 << 20)

RL_THREAD_LOCAL struct rl_log *rl_thread_log;

static pthread_key_t exit_key;
static pthread_once_t exit_key_once = PTHREAD_ONCE_INIT;

static void on_thread_exit(void *value) {
  struct rl_log *log = value;
  rl_thread_log = NULL;
  /* A chunk that is held in memory must stay mapped until the file takes it. */
  if (RL_LOAD(rl_file_state) != RL_HELD_IN_MEMORY) rl_file_drop_chunk(&log->chunk);
  if (log->written_names) munmap(log->written_names, log->written_names_bytes);
  munmap(log, sizeof *log);
}

static void create_exit_key(void) { pthread_key_create(&exit_key, on_thread_exit); }

static uint32_t next_thread_number(void) {
  static bool is_main_taken;
  static uint32_t last_number;
  if (syscall(SYS_gettid) == getpid() && !__atomic_test_and_set(&is_main_taken, __ATOMIC_RELAXED)) return 0;
  return __atomic_add_fetch(&last_number, 1, __ATOMIC_RELAXED);
}

static struct rl_log *create_log(void) {
  int saved_errno = errno;
  struct rl_log *log = rl_map_pages(sizeof *log);
  if (log) {
    log->error_number = &errno;
    log->thread = next_thread_number();
    log->last_ns = rl_file_origin_ns();
    log->cursor = log->limit = log->sink;
    pthread_once(&exit_key_once, create_exit_key);
    pthread_setspecific(exit_key, log);
  }
  errno = saved_errno;
  return rl_thread_log = log;
}

struct rl_log *rl_log_begin_slowly(void) {
  if (RL_LOAD(rl_file_state) == RL_STOPPED) return NULL;
  struct rl_log *log = rl_thread_log ? rl_thread_log : create_log();
  if (!log || log->is_busy) return NULL;
  log->is_busy = true;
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
  rl_file_drop_chunk(&log->chunk);
}

/* Nothing trims the file at the end, so a chunk is small beside what the thread has written so far. */
static size_t next_chunk_bytes(const struct rl_log *log) {
  size_t bytes = log->total_bytes / 4;
  return bytes < MIN_CHUNK_BYTES ? MIN_CHUNK_BYTES : bytes > MAX_CHUNK_BYTES ? MAX_CHUNK_BYTES : bytes;
}

void rl_log_next_chunk(struct rl_log *log) {
  int saved_errno = errno, cancel_state;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  if (log->chunk.bytes) close_chunk(log);
  log->batch = NULL;
  log->fold_count = 0;
  if (rl_file_add_chunk(&log->chunk, log->thread, log->chunk_count, next_chunk_bytes(log))) {
    log->chunk_count++;
    log->total_bytes += log->chunk.size;
    log->cursor = log->chunk.bytes + sizeof(struct rl_chunk_header);
    log->limit = log->chunk.bytes + log->chunk.size;
  } else {
    rl_file_stop(ENOMEM);
    log->cursor = log->sink;
    log->limit = log->sink + sizeof log->sink;
  }
  pthread_setcancelstate(cancel_state, NULL);
  errno = saved_errno;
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
