/* The process's trace file: a header, then chunks that each belong to one thread.

   Shells and helpers inherit the preload, so the file is created only when the process first calls MPI or makes an
   event. Until then, chunks of file I/O are held in memory. */
#pragma once
#include "log/extents.h"

enum rl_file_state { RL_HELD_IN_MEMORY, RL_RECORDING, RL_STOPPED };
extern enum rl_file_state rl_file_state;

/* Held by whoever writes while the state is RL_HELD_IN_MEMORY, and by the thread that ends that state. */
extern rl_lock rl_memory_lock;

/* Set where the file cannot be mapped: chunks are then private memory, and changes go out by rl_file_write. */
extern bool rl_file_needs_writes;

/* The monotonic time from which records count. */
uint64_t rl_file_origin_ns(void);

/* Creates the file if need be. An MPI process takes its rank's name; any other is named by host and pid. */
void rl_file_open(bool is_mpi_process);
void rl_file_set_rank(int rank, int world_size);

/* The job's size, as far as it is known; and whether MPI has told it. */
int rl_file_rank_count(void);
bool rl_file_has_rank(void);

/* Closes the thread's chunk, if it has one, and gives it another. False if the file has stopped. */
bool rl_file_next_chunk(struct rl_chunk *chunk, uint32_t thread, uint32_t sequence, size_t size);
void rl_file_set_summary(uint32_t number, enum rl_gap_cause cause);

/* Gives room back to the disk if that has become short, or would be by this write of the program's. */
void rl_file_review_space(void);
void rl_file_make_way(int descriptor, uint64_t bytes);

/* False once the file I/O held in memory has reached its limit. */
bool rl_file_can_hold_more(void);
void rl_file_write(const struct rl_chunk *chunk, const uint8_t *from, const uint8_t *to);

/* Counts an event that could not be recorded. */
void rl_file_count_dropped(void);
void rl_file_note_alive(void);
void rl_file_stop(int cause_errno);
