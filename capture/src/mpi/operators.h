/* Reduction operations: their names, and which types each is defined for. */
#pragma once
#include "mpi/call.h"

/* Checks the operation, and gives its name; NULL if it is not alive. One-sided calls have two more than reductions. */
const char *rl_operator(struct rl_call *call, rl_arg op, rl_arg datatype, bool is_one_sided);

void rl_set_operator_life(rl_arg op_pointer, enum rl_life life);
