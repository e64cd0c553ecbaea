/* Which groups are alive. MPI may give out one handle several times, and each is freed by itself. */
#pragma once
#include "mpi/call.h"

void rl_made_group(rl_arg group_pointer);
void rl_will_free_group(rl_arg group_pointer);

/* Whether the group may be queried. */
bool rl_check_group(struct rl_call *call, rl_arg group);
void rl_check_group_ranks(struct rl_call *call, rl_arg group, rl_arg count, rl_arg ranks);
