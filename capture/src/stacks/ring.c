#include "stacks/ring.h"

#include "stacks/stack_ids.h"

/* Those of the watching thread's log. */
static RL_THREAD_LOCAL struct rl_stack_ids ids;

void rl_take_stack(struct rl_taken_stack *stack, struct rl_registers registers, uintptr_t python_thread) {
  uintptr_t next = rl_first_python_frame(python_thread, false);
  struct rl_python_frame frame;
  bool has_frame = rl_next_python_frame(&next, false, &frame);
  stack->time_ns = rl_now_ns();
  stack->depth = rl_unwind(registers, has_frame, stack->places, RL_RING_DEPTH);
  /* A sample may catch the interpreter freeing the very code whose line would be asked for. */
  for (; has_frame && stack->depth < RL_RING_DEPTH; has_frame = rl_next_python_frame(&next, false, &frame))
    stack->places[stack->depth++] = rl_python_place(&frame, stack->cause != RL_ON_SAMPLE);
}

bool rl_ring_add(struct rl_ring *ring, struct rl_registers registers, int cause, uint64_t weight_ns) {
  if (ring->written - RL_LOAD(ring->read) == RL_RING_STACKS) return false;
  struct rl_taken_stack *stack = &ring->stacks[ring->written % RL_RING_STACKS];
  stack->tid = rl_thread_id();
  stack->cause = cause;
  stack->weight_ns = weight_ns;
  rl_take_stack(stack, registers, rl_python_thread());
  RL_STORE(ring->written, ring->written + 1);
  return true;
}

void rl_write_stack(const struct rl_taken_stack *stack) {
  struct rl_log *log = rl_log_begin();
  if (!log) return;
  uint32_t id = 0;
  for (size_t depth = stack->depth; depth > 0; depth--) {
    uint32_t deeper = rl_push_frame(&ids, log, id, stack->places[depth - 1]);
    if (!deeper) break;
    id = deeper;
  }
  bool is_sample = stack->cause == RL_ON_SAMPLE;
  rl_put_record(log, is_sample ? RL_SAMPLE : RL_FINAL_STACK, (uint32_t)stack->tid);
  rl_put(log, stack->time_ns - rl_file_origin_ns());
  rl_put(log, id);
  rl_put(log, is_sample ? stack->weight_ns : (uint64_t)stack->cause);
  rl_log_commit(log);
}

bool rl_ring_drain(struct rl_ring *ring) {
  bool has_final_stack = false;
  for (; ring->read != RL_LOAD(ring->written); RL_STORE(ring->read, ring->read + 1)) {
    const struct rl_taken_stack *stack = &ring->stacks[ring->read % RL_RING_STACKS];
    has_final_stack |= stack->cause != RL_ON_SAMPLE;
    rl_write_stack(stack);
  }
  return has_final_stack;
}
