/* Carries stacks from a signal handler, which must not touch a log, to the watching thread. One writes, one reads. */
#pragma once
#include "stacks/unwind.h"

#define RL_RING_STACKS 64
#define RL_RING_DEPTH 128

/* Any other cause is that of a final stack. */
#define RL_ON_SAMPLE (-1)

struct rl_taken_stack {
  int tid, cause;
  uint64_t time_ns, weight_ns;
  size_t depth;
  struct rl_place places[RL_RING_DEPTH]; /* innermost first */
};

struct rl_ring {
  uint32_t written, read;
  struct rl_taken_stack stacks[RL_RING_STACKS];
};

/* Unwinds a thread that stands still. `python_thread` is 0 where it has none. */
void rl_take_stack(struct rl_taken_stack *stack, struct rl_registers registers, uintptr_t python_thread);
void rl_write_stack(const struct rl_taken_stack *stack);

/* Adds the calling thread's stack; false if the ring is full. */
bool rl_ring_add(struct rl_ring *ring, struct rl_registers registers, int cause, uint64_t weight_ns);

/* Writes the ring's stacks to the calling thread's log. True if a final stack was among them. */
bool rl_ring_drain(struct rl_ring *ring);
