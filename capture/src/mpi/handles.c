#include "mpi/handles.h"

#include <stdlib.h>

static struct rl_handle_slot *slot_of(struct rl_handle_slot *slots, size_t capacity, rl_handle handle) {
  size_t index = (size_t)(handle * 0x9e3779b97f4a7c15u >> 32);
  while (slots[index &= capacity - 1].entry && slots[index].handle != handle) index++;
  return &slots[index];
}

static bool grow(struct rl_handle_table *table) {
  size_t capacity = table->capacity ? 2 * table->capacity : 64;
  struct rl_handle_slot *slots = calloc(capacity, sizeof *slots);
  if (!slots) return false;
  for (size_t i = 0; i < table->capacity; i++)
    if (table->slots[i].entry) *slot_of(slots, capacity, table->slots[i].handle) = table->slots[i];
  free(table->slots);
  table->slots = slots;
  table->capacity = capacity;
  return true;
}

void *rl_handle_entry(struct rl_handle_table *table, rl_handle handle) {
  if (RL_UNLIKELY(2 * table->count >= table->capacity) && !grow(table)) return NULL;
  struct rl_handle_slot *slot = slot_of(table->slots, table->capacity, handle);
  if (RL_UNLIKELY(!slot->entry)) {
    *slot = (struct rl_handle_slot){handle, rl_allocate(table->entry_bytes)};
    table->count++;
  }
  return slot->entry;
}
