/* One thread's stream of records. Records are written in batches, between rl_log_begin and rl_log_commit. A batch's
   first byte is stored last, so whoever reads the file, after a kill or during the run, sees all of it or none. */
#pragma once
#include "log/clock.h"
#include "log/file.h"
#include "log/names.h"

/* Room for the longest record without text, and for the tag that closes a chunk. */
#define RL_RECORD_BYTES 80
#define RL_MAX_FOLDS 8

struct rl_fold {
  const void *call, *subject;
  uint32_t stack;
  uint8_t *totals; /* in the current chunk */
};

struct rl_log {
  uint8_t *cursor, *limit;
  uint8_t *batch; /* where the open batch's first tag belongs, or NULL */
  uint8_t *withdrawn; /* while records are being withdrawn, their start */
  uint8_t batch_tag;
  bool holds_memory_lock;
  const void *writer; /* the frame that began the open batch, or NULL */
  int *error_number; /* the thread's errno, which costs a call to find */
  uint64_t last_ns, last_request;
  uint64_t batch_count;

  uint8_t *written_names; /* a bit for each name id */
  size_t written_names_bytes;
  uint32_t written_paths[64]; /* some of those that the current chunk defines */

  struct rl_stack_cache *stack_cache;

  struct rl_chunk chunk;
  uint32_t thread, chunk_count;
  uint64_t total_bytes;
  struct rl_log *next_spare;

  struct rl_fold folds[RL_MAX_FOLDS];
  int fold_count;
  uint64_t fold_batch_count, fold_end_ns, fold_start_ns, spin_start_ns;

  uint8_t sink[2 * RL_RECORD_BYTES + RL_MAX_TEXT_BYTES]; /* takes the rest of a batch once the file is full */
};

extern RL_THREAD_LOCAL struct rl_log *rl_thread_log;

struct rl_log *rl_log_begin_slowly(void);
void rl_log_commit_slowly(struct rl_log *log);
void rl_log_next_chunk(struct rl_log *log);

/* Takes back the newest records, from `start` in the current chunk. The open batch must be empty. */
void rl_log_withdraw(struct rl_log *log, uint8_t *start);
void rl_log_write_name(struct rl_log *log, const struct rl_name *name);

/* NULL when nothing can be recorded: the file has stopped, or a signal handler interrupted a batch. */
static inline struct rl_log *rl_log_begin(void) {
  struct rl_log *log = rl_thread_log;
  if (RL_UNLIKELY(!log || log->writer || RL_LOAD(rl_file_state) != RL_RECORDING)) return rl_log_begin_slowly();
  log->writer = __builtin_frame_address(0);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  return log;
}

static inline void rl_log_commit(struct rl_log *log) {
  if (RL_UNLIKELY(rl_file_needs_writes || log->holds_memory_lock)) rl_log_commit_slowly(log);
  else if (log->batch) RL_STORE(*log->batch, log->batch_tag);
  log->batch = NULL;
  log->batch_count++;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  log->writer = NULL;
}

static inline void rl_put_tag_with_room(struct rl_log *log, enum rl_tag tag, size_t text_bytes) {
  if (RL_UNLIKELY((size_t)(log->limit - log->cursor) < RL_RECORD_BYTES + text_bytes)) rl_log_next_chunk(log);
  if (log->batch) {
    *log->cursor = (uint8_t)tag;
  } else {
    log->batch = log->cursor;
    log->batch_tag = (uint8_t)tag;
  }
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  log->cursor++;
}

static inline void rl_put_tag(struct rl_log *log, enum rl_tag tag) { rl_put_tag_with_room(log, tag, 0); }

static inline void rl_put(struct rl_log *log, uint64_t value) {
  uint8_t *cursor = log->cursor;
  for (; value >= 0x80; value >>= 7) *cursor++ = (uint8_t)(value | 0x80);
  *cursor++ = (uint8_t)value;
  log->cursor = cursor;
}

static inline void rl_put_signed(struct rl_log *log, int64_t value) {
  rl_put(log, ((uint64_t)value << 1) ^ (uint64_t)(value >> 63));
}

static inline void rl_put_time(struct rl_log *log, uint64_t now_ns) {
  uint64_t delta_ns = now_ns > log->last_ns ? now_ns - log->last_ns : 0;
  log->last_ns += delta_ns;
  if (delta_ns >= 1 << 14) {
    rl_put(log, delta_ns);
    return;
  }
  /* Two bytes even where one would do: short times lie on both sides of that limit, and the branch would mispredict. */
  uint16_t both = (uint16_t)((delta_ns & 0x7f) | 0x80 | delta_ns >> 7 << 8);
  uint8_t *cursor = log->cursor;
  __builtin_memcpy(cursor, &both, sizeof both);
  log->cursor = cursor + sizeof both;
}

/* The id to use for a name. Call it before the record's tag, as the first use in a thread writes the name out. */
static inline uint32_t rl_name_id(struct rl_log *log, const struct rl_name *name) {
  size_t index = name->id / 8;
  if (RL_UNLIKELY(index >= log->written_names_bytes || !(log->written_names[index] & 1 << name->id % 8)))
    rl_log_write_name(log, name);
  return name->id;
}

/* The same for a path. A job may open files without end, so each chunk defines its own, and they are dropped with it. */
uint32_t rl_path_id(struct rl_log *log, const struct rl_name *path);

/* Requests are numbered upwards, so the step from the last one takes a byte where the number would take four. */
static inline void rl_put_request(struct rl_log *log, uint64_t request) {
  rl_put_signed(log, (int64_t)(request - log->last_request));
  log->last_request = request;
}

/* A tag and its first field. */
static inline void rl_put_record(struct rl_log *log, enum rl_tag tag, uint64_t value) {
  rl_put_tag(log, tag);
  if (tag >= RL_REQUEST && tag <= RL_RELEASED) rl_put_request(log, value);
  else rl_put(log, value);
}

/* A text field. Its record's tag must have been given room for it, which is RL_MAX_TEXT_BYTES at most. */
void rl_put_text(struct rl_log *log, const void *text, size_t length);

/* A record of a name and a text, such as an argument of the open call. */
void rl_put_text_record(struct rl_log *log, enum rl_tag tag, const char *key, const char *text);

/* A batch of one fact about the process. */
void rl_log_info(const char *key, const char *text);
