#include "mpi/contents.h"

#include <stdio.h>

#define SLOT_BITS 11
#define SLOT_COUNT (1 << SLOT_BITS)
#define MAX_WITH_SIZES 256

struct combination {
  struct rl_data sent, received;
  const char *operator_name;
  const struct rl_name *name;
};

/* Entries are only ever added, so readers need no lock. */
static const struct combination *slots[SLOT_COUNT];
static rl_lock lock;
static int combination_count;

/* NULL if there is none; `slot` is then where it belongs. */
static inline const struct combination *find(const struct combination *wanted, size_t *slot) {
  uint64_t hash = (uintptr_t)wanted->sent.signature + 3 * (uintptr_t)wanted->received.signature + (uintptr_t)wanted->operator_name;
  hash = (hash + (wanted->sent.bytes << 20) + wanted->received.bytes) * 0x9e3779b97f4a7c15u;
  for (*slot = hash >> (64 - SLOT_BITS);; *slot = (*slot + 1) % SLOT_COUNT) {
    const struct combination *found = RL_LOAD(slots[*slot]);
    if (!found || (found->sent.signature == wanted->sent.signature && found->sent.bytes == wanted->sent.bytes &&
                   found->received.signature == wanted->received.signature &&
                   found->received.bytes == wanted->received.bytes && found->operator_name == wanted->operator_name))
      return found;
  }
}

static int print_data(char *text, struct rl_data data) {
  if (!data.signature) return sprintf(text, ";;");
  if (data.bytes == RL_UNSTATED) return sprintf(text, "%s;;", data.signature->text->text);
  return sprintf(text, "%s;%llu;", data.signature->text->text, (unsigned long long)data.bytes);
}

__attribute__((cold)) static const struct rl_name *add(struct combination wanted) {
  char text[RL_MAX_TEXT_BYTES];
  int length = print_data(text, wanted.sent);
  length += print_data(text + length, wanted.received);
  sprintf(text + length, "%s", wanted.operator_name ? wanted.operator_name : "");
  wanted.name = rl_intern(text);
  rl_acquire(&lock);
  size_t slot;
  struct combination *added = find(&wanted, &slot) || combination_count >= SLOT_COUNT / 2 ? NULL : rl_allocate(sizeof *added);
  if (added) {
    *added = wanted;
    RL_STORE(slots[slot], added);
    RL_STORE(combination_count, combination_count + 1);
  }
  rl_release(&lock);
  return wanted.name;
}

static inline const struct rl_name *name_of(struct combination wanted, int max_count) {
  size_t slot;
  const struct combination *found = find(&wanted, &slot);
  if (found) return found->name;
  return RL_LOAD(combination_count) < max_count ? add(wanted) : NULL;
}

struct rl_contents rl_contents(struct rl_data sent, struct rl_data received, const char *operator_name) {
  if (!sent.signature && !received.signature) return (struct rl_contents){0};
  struct rl_contents contents = {name_of((struct combination){sent, received, operator_name, NULL}, MAX_WITH_SIZES), false,
                                 sent.bytes, received.bytes};
  if (contents.name) return contents;
  contents.has_own_sizes = received.signature || sent.bytes != RL_UNSTATED;
  if (sent.signature) sent.bytes = RL_UNSTATED;
  if (received.signature) received.bytes = RL_UNSTATED;
  contents.name = name_of((struct combination){sent, received, operator_name, NULL}, SLOT_COUNT / 2);
  return contents;
}
