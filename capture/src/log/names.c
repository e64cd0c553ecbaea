#include "log/names.h"

#include <string.h>

#include "log/base.h"

#define BUCKETS 16384

static struct rl_name *buckets[BUCKETS];
static uint32_t last_id;
static const struct rl_name out_of_memory;

static const struct rl_name *find(const struct rl_name *name, const char *text, size_t length) {
  while (name && (name->length != length || memcmp(name->text, text, length) != 0)) name = name->next;
  return name;
}

/* Lock-free, as threads name their regions at the same time. */
const struct rl_name *rl_intern(const char *text) {
  uint32_t hash = 2166136261u, length = 0;
  for (; length < RL_MAX_TEXT_BYTES && text[length]; length++) hash = (hash ^ (uint8_t)text[length]) * 16777619u;
  struct rl_name **bucket = &buckets[hash % BUCKETS];
  struct rl_name *head = RL_LOAD(*bucket), *added = NULL;
  do {
    const struct rl_name *known = find(head, text, length);
    if (known) return known;
    if (!added) {
      added = rl_allocate(sizeof *added + length + 1);
      if (!added) return &out_of_memory;
      added->id = __atomic_add_fetch(&last_id, 1, __ATOMIC_RELAXED);
      added->length = length;
      memcpy(added->text, text, length);
    }
    added->next = head;
  } while (!__atomic_compare_exchange_n(bucket, &head, added, false, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE));
  return added;
}
