/* Each distinct text gets one number for the life of the process. */
#pragma once
#include <stdint.h>

#define RL_MAX_TEXT_BYTES 4000

struct rl_name {
  struct rl_name *next;
  uint32_t id, length;
  char text[];
};

/* Never NULL. Longer texts are cut to RL_MAX_TEXT_BYTES. */
const struct rl_name *rl_intern(const char *text);

/* A text that is known when the library is built, interned on first use. */
struct rl_label {
  const char *text;
  const struct rl_name *name;
};

static inline const struct rl_name *rl_label_name(struct rl_label *label) {
  const struct rl_name *name = __atomic_load_n(&label->name, __ATOMIC_ACQUIRE);
  if (!name) __atomic_store_n(&label->name, name = rl_intern(label->text), __ATOMIC_RELEASE);
  return name;
}
