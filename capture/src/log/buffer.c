#include "log/buffer.h"

#include <string.h>
#include <sys/mman.h>

#define FIRST_ENTRIES 64

bool rl_buffer_has_failed;

void *rl_buffer_extend(struct rl_buffer *buffer, size_t count) {
  if (!buffer->bytes || buffer->length + count > buffer->capacity) {
    size_t capacity = (buffer->length + count + buffer->length / 2) / 4096 * 4096 + 4096;
    void *bytes = buffer->bytes ? mremap(buffer->bytes, buffer->capacity, capacity, MREMAP_MAYMOVE) : rl_map_pages(capacity);
    if (!bytes || bytes == MAP_FAILED) {
      rl_buffer_has_failed = true;
      return NULL;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
  }
  buffer->length += count;
  return buffer->bytes + buffer->length - count;
}

void rl_buffer_add(struct rl_buffer *buffer, const void *data, size_t count) {
  void *room = count ? rl_buffer_extend(buffer, count) : NULL;
  if (room) memcpy(room, data, count);
}

void rl_buffer_remove(struct rl_buffer *buffer, void *item, size_t count) {
  buffer->length -= count;
  memmove(item, (uint8_t *)item + count, buffer->length - (size_t)((uint8_t *)item - buffer->bytes));
}

static size_t home_of(const struct rl_table *table, struct rl_key key) {
  uint64_t hash = (key.high ^ key.high >> 29 ^ key.low * 0xff51afd7ed558ccdu) * 0x9e3779b97f4a7c15u;
  return (hash >> 32) & table->mask;
}

static struct rl_key *entry_at(const struct rl_table *table, size_t index, size_t entry_bytes) {
  return (struct rl_key *)(table->entries.bytes + (index & table->mask) * entry_bytes);
}

/* The entry with this key, or the empty one where it belongs. */
static struct rl_key *probe(const struct rl_table *table, struct rl_key key, size_t entry_bytes) {
  for (size_t index = home_of(table, key);; index++) {
    struct rl_key *entry = entry_at(table, index, entry_bytes);
    if (!entry->high || (entry->high == key.high && entry->low == key.low)) return entry;
  }
}

void *rl_table_find(const struct rl_table *table, struct rl_key key, size_t entry_bytes) {
  struct rl_key *entry = table->count ? probe(table, key, entry_bytes) : NULL;
  return entry && entry->high ? entry : NULL;
}

static bool grow(struct rl_table *table, size_t entry_bytes) {
  struct rl_table larger = {.count = table->count, .mask = table->mask ? 2 * table->mask + 1 : FIRST_ENTRIES - 1};
  if (!rl_buffer_extend(&larger.entries, (larger.mask + 1) * entry_bytes)) return false;
  for (size_t at = 0; at < table->entries.length; at += entry_bytes) {
    struct rl_key *entry = (struct rl_key *)(table->entries.bytes + at);
    if (entry->high) memcpy(probe(&larger, *entry, entry_bytes), entry, entry_bytes);
  }
  if (table->entries.bytes) munmap(table->entries.bytes, table->entries.capacity);
  *table = larger;
  return true;
}

void *rl_table_add(struct rl_table *table, struct rl_key key, size_t entry_bytes) {
  if (2 * table->count >= table->mask && !grow(table, entry_bytes)) return NULL;
  struct rl_key *entry = probe(table, key, entry_bytes);
  if (entry->high) return entry;
  memset(entry, 0, entry_bytes);
  *entry = key;
  table->count++;
  return entry;
}

/* Later entries of the same run move back into the hole, unless that is before their home. */
void rl_table_remove(struct rl_table *table, void *entry, size_t entry_bytes) {
  size_t hole = (size_t)((uint8_t *)entry - table->entries.bytes) / entry_bytes;
  struct rl_key *later;
  for (size_t index = hole + 1; (later = entry_at(table, index, entry_bytes))->high; index++) {
    if (((index - home_of(table, *later)) & table->mask) < index - hole) continue;
    memcpy(entry_at(table, hole, entry_bytes), later, entry_bytes);
    hole = index;
  }
  entry_at(table, hole, entry_bytes)->high = 0;
  table->count--;
}
