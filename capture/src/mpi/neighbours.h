/* The neighbours that a process has in a communicator's topology. The handle must be alive. */
#pragma once
#include "mpi/call.h"

void rl_count_neighbours(rl_handle handle, const struct rl_communicator *comm, int *source_count, int *destination_count);

/* Records those that it receives from, for the communicator whose record comes next. */
void rl_put_sources(struct rl_log *log, rl_handle handle, const struct rl_communicator *comm);
