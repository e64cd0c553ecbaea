/* What happens around MPI_Init, MPI_Finalize and their counterparts for sessions. */
#pragma once
#include "mpi/call.h"

void rl_will_initialize(struct rl_call *call);
void rl_initialized(struct rl_call *call);
void rl_session_initialized(struct rl_call *call, rl_arg session_pointer);
void rl_will_finalize(void);
void rl_finalized(struct rl_call *call);
