#include "stacks/stack_ids.h"

#include <sys/mman.h>

#define FIRST_CAPACITY 512
/* Definitions are never dropped from a file, so a program with endless different stacks must not write them all. */
#define MAX_STACKS (1 << 18)

struct rl_stack_entry {
  uint64_t key[2];
  uint32_t caller, id; /* an id of 0 marks a free entry */
};

/* Ids are unique in the process, so that a reader needs one table. */
static uint32_t last_id;

static struct rl_stack_entry *entry_for(const struct rl_stack_ids *ids, uint32_t caller, uint64_t first, uint64_t second) {
  uint64_t hash = (first * 31 + second + ((uint64_t)caller << 24)) * 0x9e3779b97f4a7c15u >> 32;
  for (;; hash++) {
    struct rl_stack_entry *entry = &ids->entries[hash & (ids->capacity - 1)];
    if (!entry->id || (entry->key[0] == first && entry->key[1] == second && entry->caller == caller)) return entry;
  }
}

static bool grow(struct rl_stack_ids *ids) {
  struct rl_stack_ids larger = {NULL, ids->capacity ? 4 * ids->capacity : FIRST_CAPACITY, ids->count};
  if (ids->count >= MAX_STACKS || !(larger.entries = rl_map_pages(larger.capacity * sizeof *larger.entries))) return false;
  for (struct rl_stack_entry *old = ids->entries; old < ids->entries + ids->capacity; old++)
    if (old->id) *entry_for(&larger, old->caller, old->key[0], old->key[1]) = *old;
  if (ids->entries) munmap(ids->entries, ids->capacity * sizeof *ids->entries);
  *ids = larger;
  return true;
}

/* The entry with this key, whose id is 0 if it is new; NULL if there is no room for it. */
static struct rl_stack_entry *find(struct rl_stack_ids *ids, uint32_t caller, uint64_t first, uint64_t second) {
  bool has_room = 2 * ids->count < ids->capacity || grow(ids);
  struct rl_stack_entry *entry = ids->entries ? entry_for(ids, caller, first, second) : NULL;
  if (!entry || entry->id) return entry;
  if (!has_room) return NULL;
  *entry = (struct rl_stack_entry){{first, second}, caller, 0};
  return entry;
}

static void define(struct rl_stack_ids *ids, struct rl_log *log, struct rl_stack_entry *entry, enum rl_tag tag) {
  ids->count++;
  entry->id = __atomic_add_fetch(&last_id, 1, __ATOMIC_RELAXED);
  rl_put_record(log, tag, entry->id);
  rl_put(log, entry->caller);
}

static void define_frame(struct rl_stack_ids *ids, struct rl_log *log, struct rl_stack_entry *entry, struct rl_place place) {
  uint32_t name_id = rl_name_id(log, place.name);
  define(ids, log, entry, place.is_python ? RL_PYTHON_FRAME : RL_NATIVE_FRAME);
  rl_put(log, name_id);
  rl_put(log, place.offset);
}

uint32_t rl_push_frame(struct rl_stack_ids *ids, struct rl_log *log, uint32_t caller, struct rl_place place) {
  struct rl_stack_entry *entry = find(ids, caller, (uintptr_t)place.name, place.offset);
  if (entry && !entry->id) define_frame(ids, log, entry, place);
  return entry ? entry->id : 0;
}

/* A freed code object's address may be used again, so the addresses of its names are part of the key. */
uint32_t rl_push_python_frame(struct rl_stack_ids *ids, struct rl_log *log, uint32_t caller, const struct rl_python_frame *frame) {
  uint64_t rest = frame->file * 0x9e3779b97f4a7c15u + (frame->function << 20) + (uint32_t)frame->instruction;
  struct rl_stack_entry *entry = find(ids, caller, frame->code, rest);
  if (entry && !entry->id) define_frame(ids, log, entry, rl_python_place(frame, true));
  return entry ? entry->id : 0;
}

uint32_t rl_join_stacks(struct rl_stack_ids *ids, struct rl_log *log, uint32_t outer, uint32_t inner) {
  if (!outer || !inner) return outer;
  struct rl_stack_entry *entry = find(ids, outer, 0, inner);
  if (entry && !entry->id) {
    define(ids, log, entry, RL_JOINED_STACK);
    rl_put(log, inner);
  }
  return entry ? entry->id : 0;
}
