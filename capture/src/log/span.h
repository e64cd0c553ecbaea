/* A traced call's entry and exit, and the folding of repeated ones. */
#pragma once
#include "log/log.h"

struct rl_span {
  const struct rl_name *name;
  uint32_t stack; /* 0 for none */
  uint64_t start_ns, end_ns;
  /* What it takes to withdraw the entry again. */
  uint8_t *entry;
  uint64_t ns_before, request_before, batches_before;
  uint32_t chunks_before;
  void (*abandon)(struct rl_span *, struct rl_log *); /* see log/escape.h */
};

/* Adds the entry to the open batch. `name`, `stack` and `start_ns` are set already. */
static inline void rl_span_enter(struct rl_log *log, struct rl_span *span, enum rl_tag tag) {
  uint32_t name_id = rl_name_id(log, span->name);
  span->entry = log->batch ? NULL : log->cursor;
  span->ns_before = log->last_ns;
  span->request_before = log->last_request;
  span->batches_before = log->batch_count;
  span->chunks_before = log->chunk_count;
  rl_put_record(log, tag, name_id);
  rl_put(log, span->stack);
  rl_put_time(log, span->start_ns);
}

static inline void rl_span_leave(struct rl_log *log, const struct rl_span *span) {
  rl_put_tag(log, RL_LEAVE);
  rl_put_time(log, span->end_ns);
}

/* Leaves a call that is worth only a count: a failed poll, or a tiny transfer. It must be all that its batch holds.
   Calls fold together if they have the same name, stack and subject, and nothing else was recorded between them. */
void rl_span_leave_folded(struct rl_log *log, const struct rl_span *span, const void *subject, uint32_t bytes);
