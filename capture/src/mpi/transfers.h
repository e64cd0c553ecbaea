/* Notes on one-sided calls and MPI-IO. */
#pragma once
#include "mpi/call.h"

void rl_target(struct rl_call *call, rl_arg window, rl_arg rank, enum rl_direction direction, uint64_t bytes);
void rl_join_window(struct rl_call *call, rl_arg window);

void rl_name_file(struct rl_call *call, rl_arg file_name);
void rl_use_file(struct rl_call *call, rl_arg file, enum rl_direction direction, uint64_t bytes);
void rl_join_file(struct rl_call *call, rl_arg file);

/* After a blocking read or write: the bytes that it really moved. */
void rl_note_moved(struct rl_call *call, rl_arg status);
