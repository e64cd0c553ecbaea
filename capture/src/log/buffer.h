/* A growing array and a hash table that take their memory from the system, as malloc is unsafe in a signal handler.
   Both start as zeros. */
#pragma once
#include "log/base.h"

struct rl_buffer {
  uint8_t *bytes;
  size_t length, capacity;
};

/* Set for good once one of them could not grow, and so lacks something. */
extern bool rl_buffer_has_failed;

/* The start of `count` more bytes, or NULL. The earlier bytes may move. */
void *rl_buffer_extend(struct rl_buffer *buffer, size_t count);
void rl_buffer_add(struct rl_buffer *buffer, const void *data, size_t count);
void rl_buffer_remove(struct rl_buffer *buffer, void *item, size_t count);

/* Runs over a buffer that holds items of one type. */
#define RL_EACH(type, item, buffer) \
  for (type *item = (type *)(buffer).bytes; (size_t)((uint8_t *)item - (buffer).bytes) < (buffer).length; item++)

/* Every entry of a table starts with this. `high` is 0 only in an empty one. */
struct rl_key {
  uint64_t high, low;
};

struct rl_table {
  struct rl_buffer entries;
  size_t count, mask;
};

/* An entry is good until the next one is added or removed. `rl_table_add` gives the old entry if there is one. */
void *rl_table_find(const struct rl_table *table, struct rl_key key, size_t entry_bytes);
void *rl_table_add(struct rl_table *table, struct rl_key key, size_t entry_bytes);
void rl_table_remove(struct rl_table *table, void *entry, size_t entry_bytes);
