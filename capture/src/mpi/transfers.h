/* Notes on one-sided calls and MPI-IO. */
#pragma once
#include "mpi/call.h"

void rl_target(struct rl_call *call, rl_arg window, rl_arg rank, enum rl_direction direction, uint64_t bytes);
void rl_join_window(struct rl_call *call, rl_arg window);

/* Holds the two sides of a transfer against each other, and gives the target's size. */
uint64_t rl_transfer_bytes(struct rl_call *call, enum rl_direction direction, struct rl_data origin, struct rl_data target);
void rl_check_target(struct rl_call *call, rl_arg window, rl_arg rank);
void rl_will_free_window(struct rl_call *call, rl_arg window_pointer);

/* Counts an epoch that opens or closes, in one of the counts of `struct rl_epochs`. */
void rl_count_epoch(struct rl_call *call, int *open_count, int change);

void rl_name_file(struct rl_call *call, rl_arg file_name);
void rl_use_file(struct rl_call *call, rl_arg file, enum rl_direction direction, uint64_t bytes);
void rl_join_file(struct rl_call *call, rl_arg file);

/* After a blocking read or write: the bytes that it really moved. */
void rl_note_moved(struct rl_call *call, rl_arg status);
