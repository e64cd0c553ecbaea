/* Notes on the Wait and Test families: which requests a call waits for, and which it has ended. */
#pragma once
#include "mpi/call.h"

/* Before a Test call, and before a Wait call. */
void rl_poll(struct rl_call *call, int count, rl_arg requests);
void rl_await(struct rl_call *call, int count, rl_arg requests);

/* One of these must follow. `flag` is 0 for a call without one. */
void rl_completed_all(struct rl_call *call, rl_arg requests, rl_arg flag, rl_arg statuses);
void rl_completed_any(struct rl_call *call, rl_arg requests, rl_arg flag, rl_arg index, rl_arg status);
void rl_completed_some(struct rl_call *call, rl_arg requests, rl_arg count, rl_arg indices, rl_arg statuses);
