/* Gives each use of a request a number of its own, from the call that starts it to the call that completes it. */
#pragma once
#include "mpi/call.h"

/* After a call that makes a request for its operation. */
uint64_t rl_new_request_id(void);
void rl_started(struct rl_call *call, rl_arg request_pointer);
void rl_made_persistent(struct rl_call *call, rl_arg request_pointer);

/* Before MPI_Start and MPI_Startall. */
void rl_start(struct rl_call *call, int count, rl_arg requests);

void rl_will_cancel(struct rl_call *call, rl_arg request_pointer);
void rl_will_free_request(struct rl_call *call, rl_arg request_pointer);

extern bool rl_was_any_cancelled;

/* For a handle that belongs to no live request. */
void rl_check_request(struct rl_call *call, rl_arg variable);

/* Before a call that is not recorded, as in a callback, and that may end these requests: they will not count as leaked. */
void rl_excuse_requests(int count, rl_arg requests);

/* After the last finalization. */
void rl_note_leaked_requests(struct rl_call *call);
