/* The stack from which a traced call was made. */
#pragma once
#include "log/log.h"
#include "stacks/registers.h"

bool rl_are_stacks_wanted(void);

/* The calling thread's stack, or 0. It may add definitions to the open batch. */
uint32_t rl_stack_of_call(struct rl_log *log, const struct rl_registers *caller);
