/* Gives each use of a request a number of its own, from the call that starts it to the call that completes it. */
#pragma once
#include "mpi/call.h"

/* After a call that makes a request for its operation. */
void rl_started(struct rl_call *call, rl_arg request_pointer);
void rl_made_persistent(struct rl_call *call, rl_arg request_pointer);

/* Before MPI_Start and MPI_Startall. */
void rl_start(struct rl_call *call, int count, rl_arg requests);

void rl_will_cancel(struct rl_call *call, rl_arg request_pointer);
void rl_will_free_request(struct rl_call *call, rl_arg request_pointer);

/* Before a Wait or Test call. One of the next three must follow it. `flag` is 0 for a call without one. */
void rl_await(struct rl_call *call, int count, rl_arg requests);
void rl_completed_all(struct rl_call *call, rl_arg requests, rl_arg flag, rl_arg statuses);
void rl_completed_any(struct rl_call *call, rl_arg requests, rl_arg flag, rl_arg index, rl_arg status);
void rl_completed_some(struct rl_call *call, rl_arg requests, rl_arg count, rl_arg indices, rl_arg statuses);
