#include "log/span.h"

#include <string.h>

/* Calls further apart are drawn one by one. */
#define MAX_GAP_NS 50000
#define MIN_RUN_NS 1000000
#define MAX_RUN_NS 2000000000
#define MAX_FOLDED_BYTES 0x7fffffff

/* Fixed widths, as they are updated in place. */
struct totals {
  uint32_t count, inside_ns, bytes;
};

/* The clock may step back by a few nanoseconds. */
static uint64_t between(uint64_t from_ns, uint64_t to_ns) { return to_ns > from_ns ? to_ns - from_ns : 0; }

static bool continues_spin(const struct rl_log *log, const struct rl_span *span) {
  bool is_undisturbed = log->fold_batch_count == span->batches_before && log->batch_count == span->batches_before + 1;
  return is_undisturbed && between(log->fold_end_ns, span->start_ns) <= MAX_GAP_NS;
}

/* A run is drawn as one piece, so it stays short beside the whole spin; a job that polls for hours still writes
   only thousands of records. */
static bool is_run_short(const struct rl_log *log, const struct rl_span *span) {
  uint64_t run_ns = between(log->fold_start_ns, span->end_ns);
  return run_ns <= MIN_RUN_NS || (run_ns <= MAX_RUN_NS && run_ns <= between(log->spin_start_ns, span->end_ns) / 256);
}

/* The entry was on file while the call ran, in case it never returned. */
static void withdraw_entry(struct rl_log *log, const struct rl_span *span) {
  rl_log_withdraw(log, span->entry);
  log->last_ns = span->ns_before;
  log->last_request = span->request_before;
}

static bool add_to_run(struct rl_log *log, const struct rl_span *span, const void *subject, uint32_t bytes) {
  if (!span->entry || span->chunks_before != log->chunk_count || !log->chunk.bytes) return false;
  for (struct rl_fold *fold = log->folds; fold < log->folds + log->fold_count; fold++) {
    if (fold->call != span->name || fold->subject != subject || fold->stack != span->stack) continue;
    struct totals totals;
    memcpy(&totals, fold->totals, sizeof totals);
    if (totals.bytes > MAX_FOLDED_BYTES) return false;
    withdraw_entry(log, span);
    totals.count++;
    totals.inside_ns += (uint32_t)between(span->start_ns, span->end_ns);
    totals.bytes += bytes;
    memcpy(fold->totals, &totals, sizeof totals);
    if (rl_file_needs_writes) rl_file_write(&log->chunk, fold->totals, fold->totals + sizeof totals);
    return true;
  }
  return false;
}

static void start_fold(struct rl_log *log, const struct rl_span *span, const void *subject, uint32_t bytes) {
  struct totals totals = {1, (uint32_t)between(span->start_ns, span->end_ns), bytes};
  rl_put_tag(log, RL_LEAVE_FOLDED);
  if (log->fold_count == RL_MAX_FOLDS) log->fold_count = 0;
  if (log->fold_count == 0) log->fold_start_ns = span->start_ns;
  log->folds[log->fold_count++] = (struct rl_fold){span->name, subject, span->stack, log->cursor};
  memcpy(log->cursor, &totals, sizeof totals);
  log->cursor += sizeof totals;
}

void rl_span_leave_folded(struct rl_log *log, const struct rl_span *span, const void *subject, uint32_t bytes) {
  bool has_events_inside = log->batch_count != span->batches_before + 1;
  if (has_events_inside || between(span->start_ns, span->end_ns) > MAX_RUN_NS) {
    if (bytes) rl_put_record(log, RL_BYTES, bytes);
    rl_span_leave(log, span);
    return;
  }
  bool is_spinning = continues_spin(log, span);
  /* Losing the processor for a while does not start a new spin. */
  if (!is_spinning && (log->fold_batch_count != span->batches_before || !log->spin_start_ns))
    log->spin_start_ns = span->start_ns;
  if (!is_spinning || !is_run_short(log, span)) log->fold_count = 0;
  if (!add_to_run(log, span, subject, bytes)) start_fold(log, span, subject, bytes);
  log->fold_end_ns = span->end_ns;
  log->fold_batch_count = log->batch_count + 1;
}
