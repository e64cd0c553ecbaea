/* Numbers the stacks of one log, and writes each one's definition there when it is first met. */
#pragma once
#include "log/log.h"
#include "stacks/python.h"

struct rl_stack_ids {
  struct rl_stack_entry *entries;
  uint32_t capacity, count;
};

/* The stack in which `caller` has called `place`. All of these give 0, for no stack, once the table is full. */
uint32_t rl_push_frame(struct rl_stack_ids *ids, struct rl_log *log, uint32_t caller, struct rl_place place);
uint32_t rl_push_python_frame(struct rl_stack_ids *ids, struct rl_log *log, uint32_t caller, const struct rl_python_frame *frame);

/* The native frames of `inner`, called from the Python frames of `outer`. */
uint32_t rl_join_stacks(struct rl_stack_ids *ids, struct rl_log *log, uint32_t outer, uint32_t inner);
